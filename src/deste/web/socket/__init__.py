"""The table's WebSocket.

It bypasses ASGI, whose task, queue and awaits for each socket would cost more than a move itself. Each upgraded
connection goes straight to `wire.Wire`, and a table writes to its sockets without waiting for any of them.
"""
