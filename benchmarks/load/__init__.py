"""The load generator: real matches over real sockets on loopback, at a fraction of a server's cost a move."""
