// Debian 12's Mesa has no arrays of descriptors without a size. It also samples wrongly if a
// separate texture or sampler has a variable subscript.
#extension GL_EXT_nonuniform_qualifier : require
#ifdef ON_MESA
#define NO_SIZE 3
#define CHOOSE(use, index) ((index) == 0 ? use(0) : (index) == 1 ? use(1) : use(2))
#else
#define NO_SIZE
#define CHOOSE(use, index) use(nonuniformEXT(index))
#endif
