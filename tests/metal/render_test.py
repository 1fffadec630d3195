"""Vertex and fragment functions give what Dawn gave for the same WGSL."""

from dataclasses import replace

from render import catalogue, on_dawn, on_stand_in, vertex_scenes
from render.scene import differences
from stand_in import vertex_formats, words
from support import ShaderTest


def against_dawn(scene, rendering, references):
    if (reference := references.get(on_dawn.digest(scene))) is None:
        return ["the scene has changed since it was recorded; run render_with_dawn"]
    return differences(scene, rendering, reference)


class Rendering(ShaderTest):
    def test_each_scene_agrees_with_dawn(self):
        references = on_dawn.recorded()
        runs = on_stand_in.render(catalogue.scenes(), ["--checked"])
        self.assert_no_problems({name: errors or against_dawn(scene, rendering, references)
                                 for scene, name, errors, rendering in runs})

    def test_scenes_differ_without_the_option_that_they_need(self):
        references = on_dawn.recorded()
        whole = [catalogue.written(name)
                 for name in ("depth_clamp", "pipeline_mask", "sample_mask")]
        without = [replace(scene, clamps_depth=False, sample_mask=None) for scene in whole]
        runs = on_stand_in.render(without, builds=["checked"])
        for scene, (_, name, errors, rendering) in zip(whole, runs):
            self.assertEqual(errors, [])
            self.assertTrue(differences(scene, rendering, references[on_dawn.digest(scene)]), name)


def fetched(scene, components):
    """What a scene of `vertex_scenes` must leave, by the fetch that is compared with Dawn's."""
    floats, integers = [], []
    sources = {location: buffer for buffer in scene.vertex_buffers
               for location in buffer.attributes}
    for instance in range(scene.first_instance, scene.first_instance + scene.instances):
        for vertex in range(scene.first_vertex, scene.first_vertex + scene.vertices):
            for location, buffer in sorted(sources.items()):
                name = buffer.attributes[location][0]
                outside = [0, 0, 0, int(vertex_formats.count_of(name) < 4)]
                value = (buffer.fetch(location, vertex, instance) or outside)[:components]
                value += [0] * (4 - components)
                is_float = vertex_formats.lane_of(name) == "f"
                floats += value if is_float else [0] * 4
                integers += [0] * 4 if is_float else words.encode("u", value)
    return {"binding 0": floats, "binding 1": integers}


def shortened(scene, length_of):
    buffers = [replace(each, content=each.content[:length_of(each)])
               for each in scene.vertex_buffers]
    lengths = [len(each.content) for each in buffers]
    return replace(scene, name=f"{scene.name}, {lengths} bytes", vertex_buffers=buffers)


class VertexPulling(ShaderTest):
    def assert_fetch(self, scenes, components=4, **settings):
        problems = {}
        pulling = [replace(scene, pulls_vertices=True) for scene in scenes]
        runs = on_stand_in.render(pulling, ["--checked"], **settings)
        for scene, name, errors, rendering in runs:
            expected = fetched(scene, components)
            problems[name] = errors or differences(scene, {key: rendering[key] for key in expected},
                                                   expected)
        self.assert_no_problems(problems)

    def test_every_format(self):
        self.assert_fetch(vertex_scenes.scenes())

    def test_every_format_at_odd_offsets_and_strides(self):
        self.assert_fetch(vertex_scenes.scenes(alignment=1))

    def test_every_format_into_fewer_components(self):
        self.assert_fetch(vertex_scenes.scenes(components=2), 2, builds=["checked"])

    def test_short_buffers(self):
        """They are empty, end a byte inside an attribute, or end just after one."""
        def after_first_attribute(buffer):
            name, offset = next(iter(buffer.attributes.values()))
            return 2 * buffer.stride + offset + vertex_formats.size_of(name)

        lengths = [lambda _: 0, lambda buffer: after_first_attribute(buffer) - 1,
                   after_first_attribute]
        self.assert_fetch([shortened(scene, length) for scene in vertex_scenes.scenes(alignment=1)
                           for length in lengths], builds=["checked"])

    def test_a_stride_of_zero_repeats_one_element(self):
        scene = vertex_scenes.scenes()[0]
        buffers = [replace(each, stride=0) for each in scene.vertex_buffers]
        self.assert_fetch([replace(scene, vertex_buffers=buffers)], builds=["checked"])
