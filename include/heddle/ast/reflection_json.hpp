// Makes `to_json(reflect(module))` work. Keys are the names of the fields, and what does not apply
// is null.
#pragma once

#include <heddle/ast/reflection.hpp>
#include <heddle/core/json.hpp>

namespace heddle::ast {

namespace reflected {

inline void write_json(json_writer& out, const member& field) {
  out.field("name", field.name);
  out.field("type", field.type);
  out.field("offset", field.offset);
  out.field("size", field.size);
  out.field("align", field.align);
  out.field("stride", field.stride);
}

inline void write_json(json_writer& out, const structure& layout) {
  out.field("name", layout.name);
  out.field("size", layout.size);
  out.field("align", layout.align);
  out.field("members", layout.members);
}

inline void write_json(json_writer& out, const resource& bound) {
  out.field("name", bound.name);
  out.field("type", bound.type);
  out.field("group", bound.group);
  out.field("binding", bound.binding);
  out.field("kind", bound.kind);
  out.field("access", bound.access);
  out.field("minimum_size", bound.minimum_size);
  out.field("texture", bound.texture);
  out.field("dimension", bound.dimension);
  out.field("sample_type", bound.sample_type);
  out.field("format", bound.format);
}

inline void write_json(json_writer& out, const override_constant& setting) {
  out.field("name", setting.name);
  out.field("id", setting.id);
  out.field("type", setting.type);
  out.field("has_default", setting.has_default);
  out.field("default_value", setting.default_value);
}

inline void write_json(json_writer& out, const stage_variable& passed) {
  out.field("name", passed.name);
  out.field("type", passed.type);
  out.field("location", passed.attributes.location);
  out.field("blend_source", passed.attributes.blend_source);
  out.field("builtin", passed.attributes.builtin);
  out.field("interpolation", passed.attributes.interpolation);
  out.field("sampling", passed.attributes.sampling);
  out.field("depth", passed.attributes.depth);
  out.field("invariant", passed.attributes.invariant);
}

inline void write_json(json_writer& out, const size& extent) {
  out.field("value", extent.value);
  out.field("override_name", extent.override_name);
}

inline void write_json(json_writer& out, const entry_point& entry) {
  out.field("name", entry.name);
  out.field("stage", entry.stage);
  out.field("workgroup_size", entry.workgroup_size);
  out.field("subgroup_size", entry.subgroup_size);
  out.field("workgroup_memory", entry.workgroup_memory);
  out.field("immediate_size", entry.immediate_size);
  out.field("inputs", entry.inputs);
  out.field("outputs", entry.outputs);
  out.field("resources", entry.resources);
  out.field("overrides", entry.overrides);
}

}  // namespace reflected

inline void write_json(json_writer& out, const reflection& all) {
  out.field("extensions", all.extensions);
  out.field("entry_points", all.entry_points);
  out.field("resources", all.resources);
  out.field("overrides", all.overrides);
  out.field("structures", all.structures);
}

}  // namespace heddle::ast
