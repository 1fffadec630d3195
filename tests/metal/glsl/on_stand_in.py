"""Translates scenes with heddlec, and binds their resources by the documented rules for GLSL."""

import functools

from render.on_stand_in import attachments_of, content_of, written_to
from render.scene import Buffer, Image
from stand_in import draw, execution, heddlec, raster
from stand_in.dispatch import Dispatch
from stand_in.program import element_slot
from stand_in.stages import FragmentStage, VertexStage

from .scene import CONSTANTS, HEIGHT, RESOURCES, VERTICES, WIDTH, key_of

SAMPLER_OFFSET = 500


def binding_of(binding, element):
    return 200 + 16 * binding + element if element else binding


BY_BINDING = {binding_of(binding, index) + part * SAMPLER_OFFSET: resource
              for binding, elements in RESOURCES.items() for index, element in enumerate(elements)
              for part, resource in enumerate(element)}


@functools.cache
def translated(path):
    return heddlec.translate_with_info(path, ["--checked"])


def content_for(resource):
    bound = BY_BINDING[resource["binding"]]
    if resource["table"] != "buffer" or isinstance(bound, Buffer):
        return content_of(bound)
    part, binding = divmod(resource["binding"], SAMPLER_OFFSET)
    return heddlec.ArgumentBuffer(content_of(element[part]) for element in RESOURCES[binding])


def is_array_of_images(resource):
    return resource["table"] == "buffer" and isinstance(BY_BINDING[resource["binding"]], Image)


class Job:
    """A scene on the stand-in. `edit` changes the MSL of each stage."""

    def __init__(self, scene, name, edit=lambda text: text):
        self.scene = scene
        self.places = {}  # The program and the slot, by binding.
        if scene.is_draw:
            self.programs = [VertexStage(f"{name}.vert.metal", "", vertices=range(VERTICES)),
                             FragmentStage(f"{name}.frag.metal", "")]
            self.work = draw.Draw(*self.programs, raster.Target(WIDTH, HEIGHT), scene.draws_points,
                                  tests_depth=True)
        else:
            self.work = Dispatch(f"{name}.comp.metal", "")
            self.programs = [self.work]
        for program, path in zip(self.programs, scene.paths):
            text, errors, info = translated(path)
            program.text = edit(text)
            program.errors += errors
            if info:
                self.bind(program, *info["entry_points"])

    def bind(self, program, entry):
        heddlec.bind(program, entry, content_for)
        program.constants = {str(index): str(value) for index, (_, value) in enumerate(CONSTANTS)}
        if not self.scene.is_draw:
            program.threads = tuple(entry["threadgroup_size"])
        for resource in entry["resources"]:
            binding, slot = resource["binding"], resource["slot"]
            self.places[binding] = program, slot
            for index in range(len(RESOURCES[binding]) if is_array_of_images(resource) else 0):
                self.places[binding_of(binding, index)] = program, element_slot(slot, index)

    def rendering(self):
        result = attachments_of(self.work, has_depth=True) if self.scene.is_draw else {}
        for binding, elements in RESOURCES.items():
            for index, (resource, *_) in enumerate(elements):
                if resource.is_written:
                    result[key_of(binding, index)] = self.left_in(resource, binding, index)
        return result

    def left_in(self, resource, binding, index):
        if place := self.places.get(binding_of(binding, index)):
            return written_to(resource, *place)
        return resource.values if isinstance(resource, Buffer) else resource.texture.values()


def run(jobs):
    draw.run(job.work for job in jobs if job.scene.is_draw)
    execution.run(job.work for job in jobs if not job.scene.is_draw)
