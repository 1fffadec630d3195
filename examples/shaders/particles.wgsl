// One step of a particle system: gravity between all pairs, a floor, and respawning.

struct Particle {
  position: vec3f,
  mass: f32,
  velocity: vec3f,
  age: f32,
}

struct Simulation {
  emitter: vec3f,
  time_step: f32,
  lifetime: f32,
  softening: f32,
  frame: u32,
}

@group(0) @binding(0) var<uniform> simulation: Simulation;
@group(0) @binding(1) var<storage, read> previous: array<Particle>;
@group(0) @binding(2) var<storage, read_write> current: array<Particle>;
@group(0) @binding(3) var<storage, read_write> respawned: atomic<u32>;

const tile_size = 64u;
override bounce = 0.6;

var<workgroup> tile: array<vec4f, tile_size>;
var<private> random_state: u32;

fn random() -> f32 {
  random_state = random_state * 1664525u + 1013904223u;
  return f32(random_state >> 8u) / 16777216.0;
}

fn respawn(particle: ptr<function, Particle>) {
  // Each call of `random` changes the state, so the order of these arguments matters.
  let direction = vec3f(random() - 0.5, 1.0 + random(), random() - 0.5);
  particle.position = simulation.emitter;
  particle.velocity = 4.0 * normalize(direction);
  particle.age = 0.0;
  atomicAdd(&respawned, 1u);
}

fn pull(position: vec3f, body: vec4f) -> vec3f {
  let offset = body.xyz - position;
  let inverse_distance = inverseSqrt(dot(offset, offset) + simulation.softening);
  return offset * body.w * pow(inverse_distance, 3.0);
}

@compute @workgroup_size(tile_size)
fn advance(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let count = arrayLength(&previous);
  var particle = previous[min(id.x, count - 1u)];
  var acceleration = vec3f(0.0, -9.81, 0.0);

  for (var first = 0u; first < count; first += tile_size) {
    let other = previous[min(first + lane, count - 1u)];
    tile[lane] = vec4f(other.position, select(0.0, other.mass, first + lane < count));
    workgroupBarrier();
    for (var index = 0u; index < tile_size; index++) {
      acceleration += pull(particle.position, tile[index]);
    }
    workgroupBarrier();
  }

  if id.x >= count {
    return;
  }
  random_state = id.x ^ (simulation.frame * 2654435769u);
  particle.velocity += acceleration * simulation.time_step;
  particle.position += particle.velocity * simulation.time_step;
  particle.age += simulation.time_step;
  if particle.position.y < 0.0 {
    particle.position.y = 0.0;
    particle.velocity.y *= -bounce;
  }
  if particle.age > simulation.lifetime {
    respawn(&particle);
  }
  current[id.x] = particle;
}
