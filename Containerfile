FROM python:3.13-slim

ENV DESTE_HOST=0.0.0.0 \
    DESTE_DATABASE=sqlite:////data/deste.db \
    NUMBA_CACHE_DIR=/var/cache/deste

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd --system --uid 999 --home-dir /data deste \
    && install -d -o deste -m 700 /data /var/cache/deste

USER deste
# On a processor unlike the builder's, the room compiles the expert again, in the background.
RUN python -c "from deste.bots import warm_up; warm_up()"

VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["deste"]
CMD ["serve"]
