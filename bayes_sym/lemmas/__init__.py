"""Derived rules: ordinary functions that call the kernel. A mistake here makes the kernel refuse; it proves nothing."""
