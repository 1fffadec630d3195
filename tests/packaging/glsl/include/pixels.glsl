layout(set = 1, binding = 2) buffer Pixels { vec4 all[]; } pixels;
