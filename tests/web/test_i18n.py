import pytest
from babel.messages import Catalog

from deste.web import i18n
from deste.web.i18n import Catalogue, catalogue, format_decimal, language_of
from scripts import catalogues
from scripts.catalogues import Found


@pytest.fixture(scope="module")
def wanted():
    return catalogues.extract()


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_a_catalogue_is_complete_and_current(wanted, language):
    faults = catalogues.faults(wanted, catalogues.read(language))
    assert not faults, "Run scripts/translations and translate what it lists:\n" + "\n".join(faults)


def test_strings_are_found_in_every_kind_of_source(wanted):
    sources = {source for message in wanted for source, _ in message.locations}
    assert {
        "games/base.py",
        "room/accounts/errors.py",
        "web/templates/table.html",
        "web/static/js/lib/rules-text.js",
    } <= sources
    assert any(source.startswith("web/static/js/replay/") for source in sources)


def russian(*messages):
    made = Catalog(locale="ru")
    for msgid, string, options in messages:
        made.add(msgid, string, **{"locations": [("web/static/js/board/hand.js", 0)]} | options)
    return made


CARDS = ("{n} card", "{n} cards")
FORMS = ("{n} карта", "{n} карты", "{n} карт")


@pytest.mark.parametrize(
    ("messages", "fault"),
    [
        ([], "missing"),
        ([(CARDS, (*FORMS[:2], ""), {})], "missing"),
        ([(CARDS, FORMS, {"flags": ["fuzzy"]})], "fuzzy"),
        ([(CARDS, FORMS[:2], {})], "wrong number of plural forms"),
        ([(CARDS, ("одна карта", *FORMS[1:]), {})], "other placeholders"),
        ([(CARDS, ("{n} карта {", *FORMS[1:]), {})], "other placeholders"),
        ([(("{n} card", "{n} old cards"), FORMS, {})], "out of date"),
        ([(CARDS, FORMS, {"locations": [("room/chat.py", 0)]})], "out of date"),
        ([(CARDS, FORMS, {}), ("Gone", "Нет", {})], "no longer used"),
    ],
)
def test_each_kind_of_fault_is_caught(messages, fault):
    wanted = russian((CARDS, None, {}))
    assert catalogues.faults(wanted, russian((CARDS, FORMS, {}))) == []
    assert [found.partition(":")[0] for found in catalogues.faults(wanted, russian(*messages))] == [fault]


def test_extraction_from_scripts():
    source = """
        /** Like t("A comment"). */
        const all = [...t("Spread"), `${t('Say "hi"', { who: tp("rank", "jack") })}`, set.t(1), split("x")];
        tn(
          "{n} card",
          "{n} cards",
          n,
        );"""
    expected = [Found("Spread"), Found('Say "hi"'), Found("jack", context="rank"), Found(*CARDS)]
    assert list(catalogues.strings_in_script(source)) == expected


@pytest.mark.parametrize(
    ("read", "source"),
    [
        (catalogues.strings_in_script, "t(word)"),
        (catalogues.strings_in_script, 't("Half " + rest)'),
        (catalogues.strings_in_script, 't(won ? "Win" : "Loss")'),
        (catalogues.strings_in_template, "{{ _(word) }}"),
        (catalogues.strings_in_python, 'Refusal("code", f"No {thing}.")'),
    ],
)
def test_text_that_cannot_be_extracted_is_an_error(read, source):
    with pytest.raises(ValueError, match="needs"):
        list(read(source))


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("tr-TR,tr;q=0.9,en-US;q=0.8", "tr"),
        ("KY-Cyrl-KG, ru", "ky"),
        ("de-DE,de;q=0.9,ru;q=0.8,en;q=0.7", "ru"),
        ("en;q=0.2, ru ; q=0.9, tr;q=0.5", "ru"),
        ("tr;q=0", "en"),
        ("tr;q=0.3, *;q=0.5", "en"),
        ("ru;q=nan,;;,=,tr;q=0.1", "tr"),
        ("rue, trv", "en"),
    ],
)
def test_the_browsers_wish_is_followed(header, language):
    assert language_of({"accept-language": header}, {}) == language


def test_a_picked_language_wins_if_the_room_has_it():
    assert language_of({"accept-language": "tr"}, {"deste_lang": "ky"}) == "ky"
    assert language_of({"accept-language": "tr"}, {"deste_lang": "../ru"}) == "tr"


@pytest.mark.parametrize(
    ("language", "n", "text"),
    [
        ("en", 1, "1 second"),
        ("en", 0, "0 seconds"),
        ("tr", 5, "5 saniye"),
        ("ky", 5, "5 секунд"),
        *[("ru", n, f"{n} секунда") for n in (1, 21, 101)],
        *[("ru", n, f"{n} секунды") for n in (2, 4, 23)],
        *[("ru", n, f"{n} секунд") for n in (0, 5, 11, 12, 114)],
    ],
)
def test_plurals(language, n, text):
    assert catalogue(language).ngettext("{n} second", "{n} seconds", n) == text


def test_decimals():
    assert [format_decimal("en", number) for number in (0, 10, 2.0, 2.5)] == ["0", "10", "2", "2.5"]
    assert format_decimal("ru", 40.6) == "40,6"


def test_a_value_is_never_read_as_a_template():
    assert catalogue("en").gettext("{name}: {password}", name="{password}", password="x") == "{password}: x"


def test_a_page_gets_only_the_strings_of_its_scripts():
    site, table = (catalogue("tr").script(bundle) for bundle in ("site", "table"))
    assert ("Lift the ban" in site, "Lift the ban" in table) == (True, False)
    assert ("Hearts are broken" in site, "Hearts are broken" in table) == (False, True)
    assert "No clock" in site
    assert "No clock" in table
    assert "Can I count cards?" not in site + table


def test_a_correction_needs_no_build_and_an_unfinished_one_reads_as_english(tmp_path, monkeypatch):
    text = (i18n.LOCALES / "tr.po").read_text(encoding="utf-8")
    text = text.replace('msgstr "Kurallar"', 'msgstr "Oyun kuralları"').replace('msgstr "Dil"', 'msgstr ""')
    (tmp_path / "tr.po").write_text(text, encoding="utf-8-sig", newline="\r\n")
    monkeypatch.setattr(i18n, "LOCALES", tmp_path)
    corrected = Catalogue("tr")
    assert [corrected.gettext("Rules"), corrected.gettext("Language")] == ["Oyun kuralları", "Language"]
