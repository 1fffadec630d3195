// Clears the bits of a ballot that are past the width of the SIMD-group, which Metal leaves
// undefined.
//
//   subgroupBallot(p)   =>   wgsl::ballot(p, simd_width)
//
// `simd_width` is a private variable that entry points set. Costs a rebuild, if the module enables
// subgroups.
#pragma once

#include <string_view>

#include <heddle/msl/detail/stage_value.hpp>

namespace heddle::msl {

struct mask_ballots : detail::ordered_lowering {
  static constexpr std::string_view name = "mask-ballots";

  static void run(target& host, diagnostics& messages) {
    if (!host.tree().enables(ast::extension::subgroups)) {
      return;
    }
    detail::stage_value width(host, "simd_width");
    rebuild(host, host.root(), masker{width}, messages);
    width.initialise([&](node_id function) {
      return width.input(function, builtin_value::subgroup_size, ast::u32_type);
    });
  }

 private:
  struct masker {
    detail::stage_value& width;

    void rewrite(const ast::call& node, const detail::edit_at& at) const {
      width.note_call(at, node.callee);
    }

    edit<target> rewrite(const ast::intrinsic& node, const detail::edit_at& at) const {
      if (node.function != builtin_function::subgroup_ballot) {
        return at.keep();
      }
      target& host = at.host();
      return at.replace(
          host.make_native({"wgsl::ballot($0, $1)", helper::ballot}, host.type_of(at.node()),
                           {at.take(0), width.read(at.function())}, host.effect(at.node())));
    }
  };
};

}  // namespace heddle::msl
