"""Compiles Metal Shading Language with Clang, and runs it on the CPU."""
