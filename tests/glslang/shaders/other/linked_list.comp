#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Link;
layout(buffer_reference, std430) buffer Link { Link next; int value; int more[]; };
layout(push_constant) uniform Push { Link first; };
int visit(Link link) { return link.value++; }

void main() {
  Link at = first;
  for (int i = 0; i < 4; i++, at = at.next) at.more[visit(at)] += at.value + visit(at.next);
}
