#include "msl_info.hpp"

#include <heddle/core/json.hpp>

namespace heddle::msl {

inline void write_json(json_writer& out, const resource& bound) {
  out.field("name", bound.name);
  out.field("group", bound.group);
  out.field("binding", bound.binding);
  out.field("table", bound.table);
  out.field("slot", bound.slot);
  out.field("size_index", bound.size_index);
  out.field("minimum_size", bound.minimum_size);
}

inline void write_json(json_writer& out, const threadgroup_array& array) {
  out.field("name", array.name);
  out.field("slot", array.slot);
  out.field("element_size", array.element_size);
  out.field("length_override", array.length_override);
  out.field("length", array.length);
  out.field("length_name", array.length_name);
}

inline void write_json(json_writer& out, const vertex_buffer& buffer) {
  out.field("index", buffer.index);
  out.field("slot", buffer.slot);
  out.field("size_index", buffer.size_index);
}

inline void write_json(json_writer& out, const entry_point& entry) {
  out.field("name", entry.name);
  out.field("msl_name", entry.msl_name);
  out.field("stage", entry.stage);
  out.field("threadgroup_size", entry.threadgroup_size);
  out.field("threadgroup_memory", entry.threadgroup_memory);
  out.field("threadgroup_arrays", entry.threadgroup_arrays);
  out.field("resources", entry.resources);
  out.field("sizes_slot", entry.sizes_slot);
  out.field("immediates_slot", entry.immediates_slot);
  out.field("depth_range_slot", entry.depth_range_slot);
  out.field("vertex_buffers", entry.vertex_buffers);
  out.field("subgroup_size", entry.subgroup_size);
  out.field("threadgroup_size_names", entry.threadgroup_size_names);
  out.field("subgroup_size_name", entry.subgroup_size_name);
}

inline void write_json(json_writer& out, const function_constant& constant) {
  out.field("name", constant.name);
  out.field("index", constant.index);
  out.field("type", constant.type);
  out.field("has_default", constant.has_default);
}

inline void write_json(json_writer& out, const result& translated) {
  out.field("entry_points", translated.entry_points);
  out.field("function_constants", translated.function_constants);
  out.field("has_invariant_position", translated.has_invariant_position);
  out.field("needs_fast_math_off", translated.needs_fast_math_off);
  out.field("size_formulas", translated.size_formulas);
}

}  // namespace heddle::msl

std::string heddlec::msl_info(const heddle::msl::result& translated) {
  return heddle::to_json(translated);
}
