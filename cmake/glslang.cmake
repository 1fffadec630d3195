# Defines heddle_glslang where glslang is installed.
