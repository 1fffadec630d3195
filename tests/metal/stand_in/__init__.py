"""Compiles Metal Shading Language with Clang, and runs compute kernels on the CPU."""
