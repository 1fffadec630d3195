// Renders scenes with Dawn. on_dawn.py writes them and reads the result.
//
//   node dawn.mjs FOLDER_OF_THE_WEBGPU_PACKAGE SCENES.json RENDERINGS.json
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const [folder, input, output] = process.argv.slice(2);
const { create, globals } = await import(pathToFileURL(path.join(folder, 'index.js')));
Object.assign(globalThis, globals);
globalThis.gpu = create(['backend=vulkan']);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({
  requiredFeatures: [...adapter.features],
  requiredLimits: { maxColorAttachmentBytesPerSample: adapter.limits.maxColorAttachmentBytesPerSample },
});

const ROW_ALIGNMENT = 256;
const TEXEL_BYTES = { rgba32: 16, rgba16: 8, r32: 4, depth16: 2 };
const { STORAGE, UNIFORM, VERTEX, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;

const scalarOf = (format) => (/uint/.test(format) ? 'u32' : /sint/.test(format) ? 'i32' : 'f32');
const texelBytes = (format) => TEXEL_BYTES[format.match(/^[a-z]+\d+/)[0]];
const isDepth = (texture) => texture.format.startsWith('depth');
const newBuffer = (size) =>
  device.createBuffer({ size, usage: STORAGE | UNIFORM | VERTEX | COPY_SRC | COPY_DST });

function submit(record) {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}

function bindGroup(layout, resources) {
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return device.createBindGroup({ layout, entries });
}

function upload(hex) {
  const bytes = new Uint8Array(Buffer.from(hex, 'hex'));
  const buffer = newBuffer(bytes.length);
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

async function download(buffer, format) {
  const staging = device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST });
  submit((encoder) => encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size));
  await staging.mapAsync(GPUMapMode.READ);
  const View = { f32: Float32Array, i32: Int32Array, u32: Uint32Array }[scalarOf(format)];
  return [...new View(staging.getMappedRange())];
}

function beginPass(encoder, colours, depth) {
  return encoder.beginRenderPass({
    colorAttachments: colours.map((each) => ({ view: each.createView(), loadOp: 'clear', storeOp: 'store' })),
    depthStencilAttachment: depth && {
      view: depth.createView(), depthClearValue: 1, depthLoadOp: 'clear', depthStoreOp: 'store',
    },
  });
}

function writeLevels(texture, hex) {
  const bytes = new Uint8Array(Buffer.from(hex, 'hex'));
  let offset = 0;
  for (let mipLevel = 0; mipLevel < texture.mipLevelCount; mipLevel++) {
    const shrink = (extent) => Math.max(extent >> mipLevel, 1);
    const depth = texture.depthOrArrayLayers;
    const size = [shrink(texture.width), shrink(texture.height), texture.dimension === '3d' ? shrink(depth) : depth];
    const bytesPerRow = size[0] * texelBytes(texture.format);
    device.queue.writeTexture({ texture, mipLevel }, bytes, { offset, bytesPerRow, rowsPerImage: size[1] }, size);
    offset += bytesPerRow * size[1] * size[2];
  }
}

// Nothing can be copied to a multisampled texture.
function drawSamples(texture, hex) {
  const { format, width, sampleCount } = texture;
  const texel = isDepth(texture) ? 'f32' : `vec4<${scalarOf(format)}>`;
  const module = device.createShaderModule({ code: `
    @group(0) @binding(0) var<storage> texels: array<${texel}>;
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
    }
    @fragment fn fs(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32)
        -> ${isDepth(texture) ? '@builtin(frag_depth)' : '@location(0)'} ${texel} {
      return texels[(u32(at.y) * ${width} + u32(at.x)) * ${sampleCount} + sample];
    }` });
  const pipeline = device.createRenderPipeline({
    layout: 'auto', vertex: { module }, multisample: { count: sampleCount },
    fragment: { module, targets: isDepth(texture) ? [] : [{ format }] },
    depthStencil: isDepth(texture) ? { format, depthWriteEnabled: true, depthCompare: 'always' } : undefined,
  });
  submit((encoder) => {
    const pass = isDepth(texture) ? beginPass(encoder, [], texture) : beginPass(encoder, [texture]);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroup(pipeline.getBindGroupLayout(0), [{ buffer: upload(hex) }]));
    pass.draw(3);
    pass.end();
  });
}

function makeResource(binding) {
  if (binding.sampler) {
    return { resource: device.createSampler(binding.sampler) };
  }
  if (!binding.texture) {
    const buffer = upload(binding.bytes);
    return { resource: { buffer }, read: () => download(buffer, binding.type) };
  }
  const isMultisampled = binding.texture.sampleCount > 1;
  const uses = GPUTextureUsage;
  const usage = (binding.layout.storageTexture ? uses.STORAGE_BINDING : uses.TEXTURE_BINDING) |
    (isMultisampled ? uses.RENDER_ATTACHMENT : uses.COPY_DST | uses.COPY_SRC);
  const texture = device.createTexture({ ...binding.texture, usage });
  (isMultisampled ? drawSamples : writeLevels)(texture, binding.bytes);
  return { resource: texture.createView({ dimension: binding.view }), read: () => readTexels(texture) };
}

async function readTexels(texture) {
  const { width, height, depthOrArrayLayers: depth, format } = texture;
  const buffer = newBuffer(ROW_ALIGNMENT * height * depth);
  const layout = { buffer, bytesPerRow: ROW_ALIGNMENT, rowsPerImage: height };
  submit((encoder) => encoder.copyTextureToBuffer({ texture }, layout, [width, height, depth]));
  const values = await download(buffer, format);
  return values.filter((_, index) => (4 * index) % ROW_ALIGNMENT < width * texelBytes(format));
}

// Nor can anything be copied from one.
function readSamples(texture) {
  const { format, width, height, sampleCount } = texture;
  const scalar = scalarOf(format);
  const module = device.createShaderModule({ code: `
    @group(0) @binding(0) var image: texture_${sampleCount > 1 ? 'multisampled_' : ''}2d<${scalar}>;
    @group(0) @binding(1) var<storage, read_write> texels: array<${isDepth(texture) ? scalar : `vec4<${scalar}>`}>;
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) at: vec3u, @builtin(num_workgroups) size: vec3u) {
      texels[(at.y * size.x + at.x) * size.z + at.z] = textureLoad(image, at.xy, at.z)${isDepth(texture) ? '.x' : ''};
    }` });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const buffer = newBuffer(width * height * sampleCount * (isDepth(texture) ? 4 : 16));
  submit((encoder) => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroup(pipeline.getBindGroupLayout(0), [texture.createView(), { buffer }]));
    pass.dispatchWorkgroups(width, height, sampleCount);
    pass.end();
  });
  return download(buffer, format);
}

function makePipeline(scene) {
  const entries = scene.bindings.map(({ binding, layout, isWritten }) => ({
    binding, ...layout, visibility: GPUShaderStage.FRAGMENT | (isWritten ? 0 : GPUShaderStage.VERTEX),
  }));
  const module = device.createShaderModule({ code: scene.code });
  const { primitive, multisample, depthStencil, targets } = scene;
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] }),
    vertex: { module, entryPoint: 'vs', buffers: scene.vertexBuffers },
    fragment: { module, entryPoint: 'fs', targets },
    primitive, multisample, depthStencil,
  });
}

async function render(scene) {
  const attachment = ({ format }) => device.createTexture({
    format, size: scene.size, sampleCount: scene.multisample.count,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING,
  });
  const colours = scene.targets.map(attachment);
  const depth = scene.depthStencil && attachment(scene.depthStencil);
  const bound = scene.bindings.map((binding) => ({ ...binding, ...makeResource(binding) }));
  const pipeline = makePipeline(scene);
  submit((encoder) => {
    const pass = beginPass(encoder, colours, depth);
    pass.setPipeline(pipeline);
    pass.setViewport(0, 0, ...scene.size, ...scene.depthRange);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: bound }));
    scene.vertexBuffers.forEach(({ bytes }, slot) => pass.setVertexBuffer(slot, upload(bytes)));
    pass.draw(...scene.draw);
    pass.end();
  });
  const rendering = depth ? { depth: await readSamples(depth) } : {};
  for (const [index, colour] of colours.entries()) {
    rendering[`colour ${index}`] = await readSamples(colour);
  }
  for (const { binding, read } of bound.filter((each) => each.isWritten)) {
    rendering[`binding ${binding}`] = await read();
  }
  return rendering;
}

const renderings = [];
for (const scene of JSON.parse(fs.readFileSync(input, 'utf8'))) {
  device.pushErrorScope('validation');
  const rendering = await render(scene);
  const error = await device.popErrorScope();
  renderings.push(error ? { error: error.message } : rendering);
}
const { version } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
fs.writeFileSync(output, JSON.stringify({ device: `webgpu ${version}, ${adapter.info.description}`, renderings }));
process.exit(0);
