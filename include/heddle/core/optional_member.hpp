// Adapter members that only some hosts have. Heddle never takes a mistake in one for its absence:
//
// - A member that has the name of an optional one must have its signature.
// - An adapter lists those that it means to have, so that a misspelt one does not compile:
//
//     using optional_members = heddle::member_list<heddle::members::location>;
#pragma once

#include <concepts>
#include <type_traits>

namespace heddle {

template <class... Members>
struct member_list {};

// `decoy` collides with a host's member of that name, whatever its signature is. A `Result` of void
// stands for any.
#define HEDDLE_ADAPTER_MEMBER(member, Result)                                       \
  struct member {                                                                   \
    struct decoy {                                                                  \
      void member();                                                                \
    };                                                                              \
    template <class Host>                                                           \
    struct collision : Host, decoy {};                                              \
    template <class Host>                                                           \
    static constexpr bool is_named_in = !requires { &collision<Host>::member; };    \
    template <class Host, class... Arguments>                                       \
    static constexpr bool fits = requires(Host& host, Arguments... arguments) {     \
      { host.member(arguments...) } -> heddle::detail::result_like<Result>;         \
    };                                                                              \
    template <class Host>                                                           \
    static void is_needed_in() {                                                    \
      static_assert(std::is_void_v<Host>,                                           \
                    "heddle: the adapter needs the member '" #member                \
                    "', with the signature that docs/reference/adapters.md gives"); \
    }                                                                               \
  }

namespace detail {

template <class Actual, class Wanted>
concept result_like = std::is_void_v<Wanted> || std::convertible_to<Actual, Wanted>;

template <class Member, class... Listed>
constexpr bool is_listed_member(member_list<Listed...> /*list*/) {
  return (std::is_same_v<Member, Listed> || ...);
}

template <class Member, class Host>
concept declares_member = is_listed_member<Member>(typename Host::optional_members{});

template <class Member, class Host>
concept names_member = !std::is_final_v<Host> && Member::template is_named_in<Host>;

// Whether a host has a member. It does not compile if the member is `Required` and is not there.
template <bool Required, class Member, class Host, class... Arguments>
constexpr bool find_member() {
  constexpr bool fits = Member::template fits<Host, Arguments...>;
  // Naming the function is enough, and leaves this one valid, so that there is only one error.
  if constexpr (Required && !fits) {
    static_cast<void>(&Member::template is_needed_in<Host>);
  }
  return fits;
}

template <class Member, class Host, class... Arguments>
concept offers_member = Member::template fits<Host, Arguments...> ||
                        find_member<declares_member<Member, std::remove_cvref_t<Host>> ||
                                        names_member<Member, std::remove_cvref_t<Host>>,
                                    Member, Host, Arguments...>();

// For members that are of use only together: a host with the first needs the second.
template <class Member, class Host, class... Arguments>
concept must_offer = find_member<true, Member, Host, Arguments...>();

}  // namespace detail

}  // namespace heddle
