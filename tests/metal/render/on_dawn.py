"""Renders scenes with Dawn, and keeps a record of what it gave."""

import hashlib
import json
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from stand_in import words

from .scene import Buffer, Sampler

HERE = Path(__file__).resolve().parent
RECORD = HERE / "recorded_from_dawn.jsonl"
SAMPLE_TYPES = {"f": "float", "i": "sint", "u": "uint"}


def description(scene):
    """The scene as dawn.mjs reads it, which is mostly WebGPU's own descriptors."""
    # Formats of 32 bits cannot all have several samples.
    bits = 32 if scene.samples == 1 else 16
    blend = {"srcFactor": "src1", "dstFactor": "zero"}
    return {
        "code": scene.code, "size": [scene.width, scene.height], "depthRange": scene.depth_range,
        "draw": [scene.vertices, scene.instances, scene.first_vertex, scene.first_instance],
        "primitive": {"topology": "point-list" if scene.draws_points else "triangle-list"},
        "multisample": {"count": scene.samples,
                        "mask": 0xFFFFFFFF if scene.sample_mask is None else scene.sample_mask},
        "targets": [{"format": f"rgba{bits}{SAMPLE_TYPES[lane]}",
                     **({"blend": {"color": blend, "alpha": blend}} if scene.dual_source else {})}
                    for lane in scene.targets],
        **({"depthStencil": {"format": "depth32float", "depthWriteEnabled": True,
                             "depthCompare": "less" if scene.tests_depth else "always"}}
           if scene.has_depth else {}),
        "vertexBuffers": [vertex_buffer(each) for each in scene.vertex_buffers],
        "bindings": [{"binding": number, "isWritten": each.is_written, **resource(each)}
                     for number, each in scene.bindings.items()]}


def vertex_buffer(buffer):
    attributes = [{"shaderLocation": location, "format": name, "offset": offset}
                  for location, (name, offset) in buffer.attributes.items()]
    return {"arrayStride": buffer.stride, "attributes": attributes, "bytes": buffer.content.hex(),
            "stepMode": "instance" if buffer.per_instance else "vertex"}


def resource(binding):
    if isinstance(binding, Buffer):
        return {"layout": {"buffer": {"type": binding.type}}, "type": SAMPLE_TYPES[binding.lane],
                "bytes": packed(words.FORMATS[binding.lane], binding.values)}
    if isinstance(binding, Sampler):
        return {"layout": {"sampler": {"type": binding.type}}, "sampler": binding.descriptor}
    texture = binding.texture
    depth = texture.size[2] * texture.layers * texture.faces
    return {"layout": image_layout(binding), "view": binding.view, "bytes": texels(binding),
            "texture": {"format": binding.format, "dimension": f"{texture.dimensions}d",
                        "size": [*texture.size[:2], depth],
                        "mipLevelCount": texture.levels, "sampleCount": texture.samples}}


def image_layout(image):
    if image.use == "external":
        return {"externalTexture": {}}
    if image.use != "sampled":
        return {"storageTexture": {"access": image.use, "format": image.format,
                                   "viewDimension": image.view}}
    is_multisampled = image.texture.samples > 1
    sample_type = "depth" if "depth" in image.format else SAMPLE_TYPES[image.texture.lane]
    if is_multisampled and sample_type == "float":
        sample_type = "unfilterable-float"
    return {"texture": {"sampleType": sample_type, "viewDimension": image.view,
                        "multisampled": is_multisampled}}


def texels(image):
    """In the texture's format, or as 32-bit values if a shader must draw its samples."""
    values = image.texture.values()
    if image.texture.samples > 1 or "32" in image.format:
        return packed(words.FORMATS[image.texture.lane], values)
    if image.format == "depth16unorm":
        return packed("H", [round(value * 65535) for value in values])
    return packed({"rgba16float": "e"}[image.format], values)


def packed(code, values):
    return struct.pack(f"<{len(values)}{code}", *values).hex()


def render(scenes, package):
    """Dawn's name for its device, and for each scene its rendering or {"error": message}."""
    with tempfile.TemporaryDirectory() as folder:
        given, taken = Path(folder) / "scenes.json", Path(folder) / "renderings.json"
        given.write_text(json.dumps([description(scene) for scene in scenes]))
        subprocess.run(["node", HERE / "dawn.mjs", package, given, taken], check=True)
        # JSON has null for what is not finite.
        answer = json.loads(re.sub(r"(?<=[,[])null", "NaN", taken.read_text()))
    return answer["device"], answer["renderings"]


def digest(scene):
    return hashlib.sha256(json.dumps(description(scene)).encode()).hexdigest()[:16]


def record(scenes, device, renderings):
    rows = [{"note": "Rendered by Dawn, and written by render_with_dawn.", "device": device}]
    for scene, rendering in zip(scenes, renderings):
        rounded = {key: [round(value, 6 if scene.tolerance(key) < 1e-3 else 4) for value in values]
                   for key, values in rendering.items()}
        rows.append({"scene": scene.name, "digest": digest(scene), "rendering": rounded})
    RECORD.write_text("".join(json.dumps(row, separators=",:") + "\n" for row in rows))


def recorded():
    """Dawn's renderings, by the digests of their scenes."""
    rows = map(json.loads, RECORD.read_text().splitlines()[1:])
    return {row["digest"]: row["rendering"] for row in rows}
