"""Translates scenes with heddlec, and draws them as a WebGPU implementation on Metal would."""

import tempfile
from pathlib import Path

from stand_in import draw, heddlec, raster, words
from stand_in.stages import FragmentStage, VertexStage

from .scene import Buffer, Sampler

SAMPLER_OPTIONS = {"magFilter": "mag_filter", "minFilter": "min_filter",
                   "mipmapFilter": "mip_filter", "addressModeU": "s_address",
                   "addressModeV": "t_address", "addressModeW": "r_address",
                   "compare": "compare_func"}


def render(scenes, options=(), builds=("checked", "optimised")):
    """(scene, name of the run, errors, rendering) for each scene in each build."""
    runs = []
    for scene in scenes:
        checked, slots = prepare(scene, options)
        jobs = {"checked": checked, "optimised": checked.optimised_twin()}
        runs += [(scene, f"{scene.name}, {build}", slots, jobs[build]) for build in builds]
    draw.run(job for *_, job in runs)
    return [(scene, name, job.errors, None if job.errors else rendering(scene, job, slots))
            for scene, name, slots, job in runs]


def prepare(scene, options):
    vertex = VertexStage(f"{scene.name}.vs.metal", "", vertex_buffers=scene.vertex_buffers,
                         vertices=range(scene.first_vertex, scene.first_vertex + scene.vertices),
                         instances=range(scene.first_instance,
                                         scene.first_instance + scene.instances))
    fragment = FragmentStage(f"{scene.name}.fs.metal", "")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.wgsl"
        path.write_text(scene.code, encoding="utf-8")
        translate(scene, vertex, path, ["--entry", "vs", *vertex_options(scene), *options])
        slots = translate(scene, fragment, path,
                          ["--entry", "fs", *fragment_options(scene), *options])
    target = raster.Target(scene.width, scene.height, scene.samples, scene.depth_range)
    return draw.Draw(vertex, fragment, target, scene.draws_points, scene.tests_depth), slots


def vertex_options(scene):
    if scene.draws_points:
        yield "--point-size"
    for buffer in scene.vertex_buffers if scene.pulls_vertices else []:
        step = "instance" if buffer.per_instance else "vertex"
        attributes = (f"{location}={name}@{offset}"
                      for location, (name, offset) in buffer.attributes.items())
        yield from ["--vertex-buffer", f"stride={buffer.stride},step={step},{','.join(attributes)}"]


def fragment_options(scene):
    if scene.clamps_depth:
        yield "--clamp-frag-depth"
    if scene.sample_mask is not None:
        yield from ["--sample-mask", hex(scene.sample_mask)]


def translate(scene, stage, path, options):
    """Gives the stage its text and resources, and returns their slots by binding."""
    stage.text, stage.errors, info = heddlec.translate_with_info(path, options)
    if stage.errors:
        return {}
    [entry] = info["entry_points"]
    heddlec.bind(stage, entry, lambda resource: content_of(scene.bindings[resource["binding"]]))
    if entry["depth_range_slot"] is not None:
        stage.buffers[entry["depth_range_slot"]] = words.encode("f", scene.depth_range)
    return {resource["binding"]: resource["slot"] for resource in entry["resources"]}


def content_of(binding):
    if isinstance(binding, Buffer):
        return words.encode(binding.lane, binding.values)
    if isinstance(binding, Sampler):
        return sampler_options({"mipmapFilter": "nearest"} | binding.descriptor)
    return binding.texture


def sampler_options(descriptor):
    limits = f"lod_clamp({descriptor.get('lodMinClamp', 0)}, {descriptor.get('lodMaxClamp', 32)})"
    values = {option: descriptor[key].replace("mirror", "mirrored").replace("-", "_")
              for key, option in SAMPLER_OPTIONS.items() if key in descriptor}
    return [limits, *(f"{option}::{value}" for option, value in values.items())]


def rendering(scene, job, slots):
    return attachments_of(job, scene.has_depth) | {
        f"binding {number}": written_to(binding, job.fragment, slots[number])
        for number, binding in scene.bindings.items() if binding.is_written}


def attachments_of(job, has_depth):
    colours = {f"colour {index}": [value for colour in colours for value in colour]
               for index, colours in job.colours.items()}
    return colours | ({"depth": job.depths} if has_depth else {})


def written_to(binding, program, slot):
    if isinstance(binding, Buffer):
        return words.decode(binding.lane, program.buffers[slot])
    return program.textures[slot].values()
