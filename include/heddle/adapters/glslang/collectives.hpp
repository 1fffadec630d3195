// GLSL's rules for the uniformity analysis: which built-ins are collective, and which inputs vary.
#pragma once

#include <algorithm>
#include <string_view>

#include <heddle/adapters/glslang/factories.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle::glsl {

namespace detail {

struct collective_rule {
  glslang::TOperator first;
  glslang::TOperator last;
  heddle::collective kind;
  std::string_view name;
};

// The first row that covers an operator is its rule.
inline constexpr auto collective_rules = [] {
  using namespace glslang;
  using enum heddle::collective;
  const auto one = [](TOperator operation, heddle::collective kind, std::string_view name) {
    return collective_rule{operation, operation, kind, name};
  };
  return std::to_array<collective_rule>({
      one(EOpBarrier, barrier, "barrier"),
      one(EOpDPdx, derivative, "dFdx"),
      one(EOpDPdy, derivative, "dFdy"),
      one(EOpFwidth, derivative, "fwidth"),
      one(EOpDPdxFine, derivative, "dFdxFine"),
      one(EOpDPdyFine, derivative, "dFdyFine"),
      one(EOpFwidthFine, derivative, "fwidthFine"),
      one(EOpDPdxCoarse, derivative, "dFdxCoarse"),
      one(EOpDPdyCoarse, derivative, "dFdyCoarse"),
      one(EOpFwidthCoarse, derivative, "fwidthCoarse"),
      one(EOpSubgroupBarrier, subgroup_reduction, "subgroupBarrier"),
      {EOpSubgroupMemoryBarrier, EOpSubgroupMemoryBarrierShared, none, "subgroupMemoryBarrier"},
      one(EOpSubgroupElect, subgroup_exchange, "subgroupElect"),
      one(EOpSubgroupAll, subgroup_reduction, "subgroupAll"),
      one(EOpSubgroupAny, subgroup_reduction, "subgroupAny"),
      one(EOpSubgroupAllEqual, subgroup_reduction, "subgroupAllEqual"),
      one(EOpSubgroupBroadcast, subgroup_reduction, "subgroupBroadcast"),
      one(EOpSubgroupBroadcastFirst, subgroup_reduction, "subgroupBroadcastFirst"),
      one(EOpSubgroupBallot, subgroup_reduction, "subgroupBallot"),
      one(EOpSubgroupInverseBallot, varying, "subgroupInverseBallot"),
      {EOpSubgroupBallotInclusiveBitCount, EOpSubgroupBallotExclusiveBitCount, varying,
       "subgroup bit count"},
      {EOpSubgroupBallotBitExtract, EOpSubgroupBallotFindMSB, none, "ballot query"},
      one(EOpSubgroupShuffle, subgroup_exchange, "subgroupShuffle"),
      one(EOpSubgroupShuffleXor, subgroup_shift, "subgroupShuffleXor"),
      one(EOpSubgroupShuffleUp, subgroup_shift, "subgroupShuffleUp"),
      one(EOpSubgroupShuffleDown, subgroup_shift, "subgroupShuffleDown"),
      one(EOpSubgroupAdd, subgroup_reduction, "subgroupAdd"),
      one(EOpSubgroupMul, subgroup_reduction, "subgroupMul"),
      one(EOpSubgroupMin, subgroup_reduction, "subgroupMin"),
      one(EOpSubgroupMax, subgroup_reduction, "subgroupMax"),
      one(EOpSubgroupAnd, subgroup_reduction, "subgroupAnd"),
      one(EOpSubgroupOr, subgroup_reduction, "subgroupOr"),
      one(EOpSubgroupXor, subgroup_reduction, "subgroupXor"),
      {EOpSubgroupInclusiveAdd, EOpSubgroupExclusiveXor, subgroup_exchange, "subgroup scan"},
      {EOpSubgroupQuadBroadcast, EOpSubgroupQuadSwapDiagonal, subgroup_exchange, "quad operation"},
      {EOpBallot, EOpSubgroupGuardStop, subgroup_exchange, "subgroup operation"},
      {EOpAtomicAdd, EOpAtomicCounterCompSwap, varying, "atomic operation"},
      {EOpImageAtomicAdd, EOpImageAtomicStore, varying, "image atomic"},
  });
}();

}  // namespace detail

template <class Adapter>
class collective_members {
  using node = factory_adapter::node;
  using symbol = factory_adapter::symbol;

 public:
  heddle::collective collective(node item) const { return rule_for(item).kind; }
  std::string_view operation_name(node item) const { return rule_for(item).name; }

  heddle::variation variation(symbol input, node /*function*/) const {
    switch (host().model(input).getQualifier().builtIn) {
      case glslang::EbvWorkGroupId:
      case glslang::EbvWorkGroupSize:
      case glslang::EbvNumWorkGroups:
      case glslang::EbvNumSubgroups:
      case glslang::EbvBaseVertex:
      case glslang::EbvBaseInstance:
      case glslang::EbvDrawId:
        return variation::none;
      case glslang::EbvSubgroupSize2:
        return variation_of(builtin_value::subgroup_size, host().unit().getStage() == EShLangCompute
                                                              ? shader_stage::compute
                                                              : shader_stage::fragment);
      case glslang::EbvSubgroupID:
        return variation::between_subgroups;
      default:
        return variation::between_invocations;
    }
  }

 private:
  friend Adapter;
  collective_members() = default;

  const factory_adapter& host() const { return static_cast<const Adapter&>(*this); }

  detail::collective_rule rule_for(node item) const {
    const glslang::TOperator operation = detail::operator_of(item);
    for (const detail::collective_rule& rule : detail::collective_rules) {
      if (detail::within(operation, rule.first, rule.last)) {
        return rule;
      }
    }
    const auto rule = [&](heddle::collective kind, std::string_view name) {
      return detail::collective_rule{operation, operation, kind, name};
    };
    // Other stages have no neighbours, and sample the first level.
    if (detail::has_implicit_level(operation) && host().unit().getStage() == EShLangFragment) {
      return rule(collective::derivative, "texture");
    }
    if (operation == glslang::EOpImageLoad &&
        !host().child(item, 0)->getAsTyped()->getQualifier().readonly) {
      return rule(collective::varying, "imageLoad");
    }
    if (operation == glslang::EOpArrayLength) {
      return rule(collective::constant, "length");
    }
    const bool varies =
        host().effect(item) == intrinsic_effect::unknown || operation == glslang::EOpSubpassLoad;
    return rule(varies ? collective::varying : collective::none, "built-in function");
  }
};

}  // namespace heddle::glsl
