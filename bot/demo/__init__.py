"""The real bot in a simulated Discord, beside a stand-in for BGG. The tests use the same stage."""
