// The host that generic passes see in glslang's own tree:
//
//   heddle::glsl::adapter host{*program.getIntermediate(stage)};
//   heddle::walk(host, policy);
//
// The core is `building_adapter`, in which each tier rests on the one before. The other bases use
// only that core. To walk and nothing more, use `tree_adapter`, which costs nothing to make.
#pragma once

#include <heddle/adapters/glslang/building.hpp>
#include <heddle/adapters/glslang/collectives.hpp>
#include <heddle/adapters/glslang/contexts.hpp>
#include <heddle/adapters/glslang/detail/sizes.hpp>
#include <heddle/adapters/glslang/names.hpp>
#include <heddle/adapters/glslang/types.hpp>

namespace heddle::glsl {

class adapter : public building_adapter,
                public collective_members<adapter>,
                public context_members<adapter>,
                public naming_members<adapter>,
                public type_members<adapter> {
 public:
  using factory_adapter::node;
  using factory_adapter::symbol;
  using factory_adapter::type;
  using optional_members =
      member_list<members::location, members::list_at, members::is_implicit, members::set_name,
                  members::operator_fits, members::module_variables>;

  using building_adapter::building_adapter;

  node make_length(type whole) { return detail::size_factory(*this).length(*whole); }
  node make_runtime_length(node place) { return detail::size_factory(*this).runtime_length(place); }

  node make_invocation_count(node /*entry_point*/) {
    return detail::size_factory(*this).invocation_count();
  }
};

}  // namespace heddle::glsl
