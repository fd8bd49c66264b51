"""Tables in memory: the commit loop, timers, watchers and other servers."""
