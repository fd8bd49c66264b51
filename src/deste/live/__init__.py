"""Tables in memory: their queues, timers and sockets."""
