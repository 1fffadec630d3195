"""GLSL on Mesa as glslang's SPIR-V, and on the stand-in as Heddle's MSL."""
