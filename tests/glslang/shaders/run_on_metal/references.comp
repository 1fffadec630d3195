#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node {
  Node next;
  uint value;
  uint visits;
};
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Word { uint value; };
layout(buffer_reference, buffer_reference_align = 4) buffer Counter { uint count; };

layout(push_constant) uniform Start { Words memory; };
layout(binding = 0) buffer Data { uint words[]; };

struct Cursor {
  Node node;
  uint steps;
};

void advance(inout Cursor cursor) {
  cursor.node.visits++;
  cursor.node = cursor.node.next;
  cursor.steps++;
}

uint overwrite(Words target) {
  target.at[24] = 100u;
  return 1u;
}

// The two references have different types, and one address.
uint reinterpret(Words bits, Floats reals, uint index) {
  bits.at[index] = 1u;
  reals.at[index] = 2.0;
  return bits.at[index];
}

void main() {
  Node nodes = Node(memory);
  for (int i = 0; i < 4; i++) {
    nodes[i].next = i == 3 ? Node(0ul) : nodes + (i + 1);
  }
  uint sum = 0u;
  Cursor cursor = Cursor(nodes, 0u);
  for (; uint64_t(cursor.node) != 0ul; advance(cursor)) {
    sum = 10u * sum + cursor.node.value;
  }
  memory.at[16] = sum;
  memory.at[17] = cursor.steps;
  // Addresses differ between runs, so only their differences stay.
  for (int i = 0; i < 3; i++) {
    nodes[i].next = Node(uint64_t(nodes[i].next) - uint64_t(memory));
  }

  Word word = Word(uvec2(memory));
  word += 40;
  words[18] = word.value + Word(uint64_t(memory) + 164ul).value;
  words[19] = uvec2(word).x - uvec2(memory).x;
  Counter counter = Counter(memory) + 20;
  words[21] = atomicAdd(counter.count, 5u);
  counter.count *= 2u;
  words[22] = reinterpret(memory, Floats(memory), words[23]);
  words[25] = words[24] + overwrite(memory);
}
