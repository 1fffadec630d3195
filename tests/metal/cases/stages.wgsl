// Several entry points in one module, with textures that other functions sample.
enable clip_distances;
enable dual_source_blending;
enable f16;

struct Camera {
  view: mat4x3f,
  eye: vec3f,
  exposure: f32,
}

struct Varying {
  @builtin(position) @invariant place: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(linear, centroid) normal: vec3h,
  @location(2) @interpolate(flat) layer: i32,
}

struct Clipped {
  @builtin(position) place: vec4f,
  @builtin(clip_distances) distances: array<f32, 2>,
}

struct Blended {
  @location(0) @blend_src(0) colour: vec4f,
  @location(0) @blend_src(1) weight: vec4f,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) mask: u32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var comparing: sampler_comparison;
@group(1) @binding(0) var line: texture_1d<f32>;
@group(1) @binding(1) var plane: texture_2d<f32>;
@group(1) @binding(2) var layers: texture_2d_array<f32>;
@group(1) @binding(3) var volume: texture_3d<f32>;
@group(1) @binding(4) var cube: texture_cube<u32>;
@group(1) @binding(5) var cubes: texture_cube_array<f32>;
@group(1) @binding(6) var shadows: texture_depth_2d_array;
@group(1) @binding(7) var sphere: texture_depth_cube;
@group(1) @binding(8) var video: texture_external;

@vertex
fn project(@location(0) place: vec3f, @builtin(instance_index) instance: u32) -> Varying {
  return Varying(vec4(camera.view * vec4(place, 1), 1), place.xy, vec3h(camera.eye), i32(instance));
}

@vertex
fn clip(@builtin(vertex_index) index: u32) -> Clipped {
  return Clipped(vec4f(f32(index)), array(camera.exposure, 1));
}

fn colours(uv: vec2f, direction: vec3f, layer: i32) -> vec4f {
  return textureSample(line, s, uv.x) + textureSampleLevel(line, s, uv.x, uv.y) +
         textureSampleBias(plane, s, uv, uv.x, vec2(1)) +
         textureSampleLevel(layers, s, uv, layer, uv.x, vec2(-1)) +
         textureSampleGrad(volume, s, direction, dpdx(direction), dpdyFine(direction), vec3(2)) +
         textureSampleGrad(cubes, s, direction, u32(layer), direction, fwidth(direction)) +
         textureGather(2, layers, s, uv, layer) + vec4f(textureGather(1, cube, s, direction)) +
         textureSampleBaseClampToEdge(video, s, uv) + textureLoad(video, vec2(layer));
}

fn depths(uv: vec2f, direction: vec3f, layer: i32) -> f32 {
  return textureSample(sphere, s, direction) + textureSampleLevel(shadows, s, uv, layer, layer) +
         textureSampleCompare(shadows, comparing, uv, layer, uv.x, vec2(1)) +
         textureSampleCompareLevel(sphere, comparing, direction, uv.x) +
         textureGather(shadows, s, uv, layer).x +
         textureGatherCompare(sphere, comparing, direction, uv.y).w;
}

@fragment
fn paint(v: Varying, @builtin(front_facing) front: bool, @builtin(sample_index) index: u32)
    -> Blended {
  if !front {
    discard;
  }
  let direction = vec3f(v.normal);
  return Blended(colours(v.uv, direction, v.layer), v.place, depths(v.uv, direction, v.layer),
                 textureNumLayers(cubes) + textureNumLevels(line) + index);
}
