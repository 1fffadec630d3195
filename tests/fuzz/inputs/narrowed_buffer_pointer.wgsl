// An argument may point to a larger buffer than its parameter does.
@group(0) @binding(0) var<storage, read_write> bytes: buffer<64>;
fn unsized_buffer(p: ptr<storage, buffer, read_write>) { bufferView<array<u32>>(p, 0)[1]++; }
fn smaller_buffer(p: ptr<storage, buffer<32>, read_write>) { unsized_buffer(p); }
@compute @workgroup_size(1) fn main() { smaller_buffer(&bytes); }
