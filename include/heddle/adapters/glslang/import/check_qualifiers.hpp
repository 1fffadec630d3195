// Refuses, by name and at its declaration, each qualifier and mode that the target cannot honour.
// A variable that the shader does not use has no effect, whatever its qualifiers are.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include <heddle/adapters/glslang/detail/qualifiers.hpp>
#include <heddle/adapters/glslang/import/editor.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::glsl::detail {

class qualifier_checker {
 public:
  explicit qualifier_checker(const editor& edit) : edit_(edit), host_(edit.host) {}

  void run() {
    for_each_function(host_, [&](TIntermNode* function) {
      entry_point_ = host_.is_entry_point(function) ? function : entry_point_;
    });
    if (stage_of(edit_.unit().getStage()) == shader_stage::none) {
      return edit_.refuse(host_.location(entry_point_),
                          "a stage other than vertex, fragment and compute");
    }
    if (const std::string_view mode = refused_mode(edit_.unit()); !mode.empty()) {
      return edit_.refuse(edit_.locate(mode, entry_point_), concat('\'', mode, '\''));
    }
    walk(host_, *this);
    check_early_tests();
  }

  step enter(const glslang::TIntermSymbol& variable, const cursor<adapter>& at) {
    check_use(variable, at);
    return next_step();
  }

  step enter(any_node /*node*/, const cursor<adapter>& at) {
    if (host_.type_of(at.node())->TType::getQualifier().noContraction) {
      check_precise(*at.node()->getAsTyped(), host_.category(at.node()));
    }
    if (edit_.unit().usingPhysicalStorageBuffer() &&
        is_a(host_, at.node(), category::dereference)) {
      const glslang::TType& block = *host_.type_of(at.child(0))->getReferentType();
      check_coherence(*at.node()->getAsTyped(), block.getTypeName(),
                      coherence_of(block.getQualifier()), at);
    }
    if (edit_.unit().getEarlyFragmentTests()) {
      const category kind = host_.category(at.node());
      feels_early_tests_ |= kind == category::discard || kind == category::opaque;
    }
    return next_step();
  }

 private:
  step next_step() const { return edit_.messages.has_errors() ? step::stop : step::descend; }

  static std::string_view declared_name(const glslang::TIntermSymbol& variable) {
    return variable.getAccessName();
  }

  static std::string describe(std::string_view qualifier, std::string_view name) {
    return concat("the qualifier '", qualifier, "' of '", name, '\'');
  }

  void check_use(const glslang::TIntermSymbol& variable, const cursor<adapter>& at) {
    const adapter::symbol named = host_.symbol_of(at.node());
    const glslang::TQualifier& qualifier = qualifier_in(&variable);
    if (!std::exchange(is_checked_[named], true)) {
      const storage where = host_.storage(named);
      check_declaration(variable);
      feels_early_tests_ |= (where == storage::output && qualifier.builtIn != glslang::EbvNone) ||
                            where == storage::device || variable.getType().isImage();
    }
    if (qualifier.isUniformOrBuffer()) {
      check_coherence(variable, declared_name(variable), {}, at);
    }
  }

  void check_declaration(const glslang::TIntermSymbol& variable) {
    const auto check = [&](const glslang::TType& type, std::string_view name) {
      const std::string_view spelling = refused_qualifier(type.getQualifier());
      if (!spelling.empty() && !edit_.messages.has_errors()) {
        edit_.refuse(edit_.locate(name, &variable), describe(spelling, name));
      }
    };
    check(variable.getType(), declared_name(variable));
    if (variable.getBasicType() == glslang::EbtBlock) {
      for (const glslang::TTypeLoc& member : *variable.getType().getStruct()) {
        check(*member.type, member.type->getFieldName());
      }
    }
  }

  // Atomic operations are coherent anyway, and a length or a size never changes.
  // `spelling` is what the block around `place` says, if anything.
  void check_coherence(const glslang::TIntermTyped& place, std::string_view name,
                       std::string_view spelling, const cursor<adapter>& at) {
    spelling = spelling.empty() ? coherence_of(place.getQualifier()) : spelling;
    std::size_t level = at.depth();
    while (is_access(host_.category(at.ancestor(level - 1))) &&
           host_.child(at.ancestor(level - 1), 0) == at.ancestor(level)) {
      --level;
      const glslang::TQualifier& part = host_.type_of(at.ancestor(level))->getQualifier();
      spelling = spelling.empty() ? coherence_of(part) : spelling;
    }
    TIntermNode* const user = at.ancestor(level - 1);
    if (spelling.empty() ||
        (host_.child(user, 0) == at.ancestor(level) && is_atomic_or_query(user))) {
      return;
    }
    if (spelling != "volatile") {
      edit_.require(ast::extension::coherent_memory, name, &place, describe(spelling, name));
    } else if (!edit_.messages.has_errors()) {
      edit_.refuse(edit_.locate(name, &place), describe(spelling, name));
    }
  }

  bool is_atomic_or_query(TIntermNode* item) const {
    if (host_.category(item) != category::intrinsic) {
      return false;
    }
    const glslang::TOperator own = operator_of(item);
    return is_atomic(own) || within(own, EOpImageAtomicAdd, EOpImageAtomicStore) ||
           own == EOpArrayLength || own == EOpImageQuerySize;
  }

  // glslang spreads `precise` to the operations that it affects.
  void check_precise(const glslang::TIntermTyped& value, category kind) {
    const bool computes = kind == category::binary || kind == category::compound_assignment ||
                          kind == category::increment || kind == category::intrinsic;
    if (computes && value.isFloatingDomain()) {
      edit_.require(ast::extension::precise_math, "precise", &value, "the qualifier 'precise'");
    }
  }

  // When the tests run matters only to a shader that discards, writes memory, or sets what they
  // test.
  void check_early_tests() {
    if (edit_.unit().getEarlyFragmentTests() && (feels_early_tests_ || edit_.is_for_metal())) {
      edit_.require(ast::extension::early_fragment_tests, "early_fragment_tests", entry_point_,
                    "'early_fragment_tests'");
    }
  }

  const editor& edit_;
  adapter& host_;
  TIntermNode* entry_point_ = nullptr;
  side_table<adapter::symbol, bool> is_checked_;
  bool feels_early_tests_ = false;
};

}  // namespace heddle::glsl::detail
