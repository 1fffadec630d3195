// Loads and stores texels with a wild coordinate, layer, level or sample.
@group(0) @binding(0) var<storage, read_write> w: array<i32, 4>;
@group(1) @binding(0) var line: texture_1d<i32>;
@group(1) @binding(1) var plane: texture_2d<i32>;
@group(1) @binding(2) var layers: texture_2d_array<i32>;
@group(1) @binding(3) var volume: texture_3d<i32>;
@group(1) @binding(4) var samples: texture_multisampled_2d<i32>;
@group(1) @binding(5) var depths: texture_depth_2d_array;
@group(1) @binding(6) var written: texture_storage_2d_array<r32sint, write>;
@group(1) @binding(7) var both: texture_storage_3d<r32sint, read_write>;

@compute @workgroup_size(1)
fn main() {
  let i = w[0];
  var sum = textureLoad(line, i, i);
  sum += textureLoad(plane, vec2(i), 0) + textureLoad(plane, vec2(7, 3), i);
  sum += textureLoad(layers, vec2(u32(i)), i, 1);
  sum += textureLoad(volume, vec3(i), u32(i));
  sum += textureLoad(samples, vec2(i), i);
  sum.x += i32(textureLoad(depths, vec2(i), u32(i), i));
  sum += textureLoad(both, vec3(i));
  sum.y += i32(textureDimensions(plane, i).x);
  textureStore(written, vec2(i), i, sum);
  textureStore(both, vec3(u32(i)), sum);
  w[1] = sum.x;
}
