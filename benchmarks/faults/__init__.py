"""Faults at seeded moments of real commands, and what must hold after each."""
