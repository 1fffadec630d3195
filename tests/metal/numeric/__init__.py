"""WGSL's numeric built-ins and operators: shaders that call them, and the right results."""
