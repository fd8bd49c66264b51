"""The table's WebSocket.

It bypasses ASGI, whose queues and awaits for each message would cost more than a move itself. Each upgraded
connection goes straight to `protocol.WebSocket`, and a table writes to its sockets without waiting for any of them.
"""
