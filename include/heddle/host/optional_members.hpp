// The optional members of the tiers above Tree and Editing, for `heddle::member_list`. The header
// of each tier gives their signatures.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include <heddle/core/optional_member.hpp>
#include <heddle/host/language.hpp>

namespace heddle {

namespace members {
HEDDLE_ADAPTER_MEMBER(has_annotations, bool);
HEDDLE_ADAPTER_MEMBER(passing, void);
HEDDLE_ADAPTER_MEMBER(is_implicit, bool);
HEDDLE_ADAPTER_MEMBER(uses, void);
HEDDLE_ADAPTER_MEMBER(block_field_of, void);
HEDDLE_ADAPTER_MEMBER(field_name, std::string_view);
HEDDLE_ADAPTER_MEMBER(for_each_mention, void);
HEDDLE_ADAPTER_MEMBER(set_name, void);
HEDDLE_ADAPTER_MEMBER(member_count, std::size_t);
HEDDLE_ADAPTER_MEMBER(member_name, std::string_view);
HEDDLE_ADAPTER_MEMBER(set_member_name, void);
HEDDLE_ADAPTER_MEMBER(is_builtin_name, bool);
HEDDLE_ADAPTER_MEMBER(for_each_builtin_name, void);
HEDDLE_ADAPTER_MEMBER(has_public_name, bool);
HEDDLE_ADAPTER_MEMBER(is_decided, bool);
HEDDLE_ADAPTER_MEMBER(is_postfix, bool);
HEDDLE_ADAPTER_MEMBER(operator_fits, bool);
HEDDLE_ADAPTER_MEMBER(check_types, void);
HEDDLE_ADAPTER_MEMBER(filters, void);
HEDDLE_ADAPTER_MEMBER(pointee, void);
HEDDLE_ADAPTER_MEMBER(make_operation, void);
HEDDLE_ADAPTER_MEMBER(make_zero, void);
HEDDLE_ADAPTER_MEMBER(make_borrow, void);
HEDDLE_ADAPTER_MEMBER(can_be_field, bool);
HEDDLE_ADAPTER_MEMBER(convert_pointer, void);
HEDDLE_ADAPTER_MEMBER(module_variables, void);
}  // namespace members

namespace detail {

// For a member that a host needs if its language has the feature, and has no use for otherwise.
template <bool language::* Feature, class Member, class Host, class... Arguments>
concept offers_for_language =
    find_member<static_language<Host>.*Feature, Member, Host, Arguments...>() ||
    (!has_constant_language<Host> && offers_member<Member, Host, Arguments...>);

}  // namespace detail

}  // namespace heddle
