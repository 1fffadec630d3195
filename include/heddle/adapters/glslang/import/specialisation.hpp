// Brings what is computed from specialisation constants within reach of the import.
//
//   layout(constant_id = 0) const int TAPS = 2;      @id(0) override TAPS = 2;
//   const int WIDTH = 2 * TAPS + 1;             =>
//   void f() { g(WIDTH); }                           fn f() { let WIDTH = 2 * TAPS + 1; g(WIDTH); }
//
// The size of an array must be known now. A constant that one depends on is therefore fixed, at the
// value that the options give or else at its default.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <heddle/adapters/glslang/import/editor.hpp>
#include <heddle/adapters/glslang/import/fold.hpp>
#include <heddle/transform/clone.hpp>

namespace heddle::glsl::detail {

class specialiser {
 public:
  explicit specialiser(const editor& edit)
      : edit_(edit), host_(edit.host), values_(edit.options.overrides) {}

  // Returns the values that the module's overrides must be given.
  std::vector<ast::override_value> run() {
    add_workgroup_constants();
    if (edit_.has_global([](const auto& global) { return global.getQualifier().specConstant; })) {
      find_constants();
      fix_array_sizes();
      for_each_function(host_, [&](TIntermNode* function) { compute_in(function); });
    }
    return values_;
  }

 private:
  // A constant is declared after those that it is computed from. The top of an id is its scope.
  static long long serial(const glslang::TIntermSymbol& named) {
    return named.getId() & ((1LL << 56) - 1);
  }

  struct constant {
    glslang::TIntermSymbol* model = nullptr;
    glslang::TIntermTyped* formula = nullptr;  // Null if it has an id.
    glslang::TIntermTyped* value = nullptr;
  };

  // Each id in `local_size_x_id` stands for a constant, whether the shader declares one or not.
  void add_workgroup_constants() {
    glslang::TIntermediate& unit = edit_.unit();
    std::array<TIntermNode*, 3> sizes{};
    for (int axis = 0; axis < 3 && unit.isLocalSizeSpecialized(); ++axis) {
      glslang::TIntermConstantUnion* const usual =
          unit.addConstantUnion(unit.getLocalSize(axis), unit.getTreeRoot()->getLoc());
      const bool has_id = unit.getLocalSizeSpecId(axis) != glslang::TQualifier::layoutNotSet;
      sizes.at(static_cast<std::size_t>(axis)) =
          has_id ? converted(unit, constant_with_id(axis, *usual), glslang::EbtUint) : usual;
    }
    if (sizes[0] != nullptr) {
      const glslang::TType triple(glslang::EbtUint, glslang::EvqTemporary, 3);
      workgroup_size_ = new_aggregate(unit, EOpConstructUVec3, triple, sizes);
    }
  }

  glslang::TIntermSymbol* declared_with_id(int id) const {
    for (glslang::TIntermSymbol* const global : globals_of(edit_.unit())) {
      if (attributes_of(global->getQualifier()).id == static_cast<std::uint32_t>(id)) {
        return global;
      }
    }
    return nullptr;
  }

  TIntermNode* constant_with_id(int axis, const glslang::TIntermConstantUnion& usual) {
    const int id = edit_.unit().getLocalSizeSpecId(axis);
    if (glslang::TIntermSymbol* const declared = declared_with_id(id)) {
      return edit_.reference(host_.symbol_of(declared), &usual);
    }
    // WGSL wants the three sizes to have one type.
    glslang::TType type(glslang::EbtUint);
    for (int other = 0; other < 3; ++other) {
      if (const auto* const declared = declared_with_id(edit_.unit().getLocalSizeSpecId(other))) {
        type.setBasicType(declared->getBasicType());
      }
    }
    type.getQualifier().makeSpecConstant();
    type.getQualifier().layoutSpecConstantId = static_cast<std::uint16_t>(id);
    const std::array size{scalar_value(usual.getConstArray()[0])};
    TIntermNode* const start = new_constant(edit_.unit(), type, size);
    const adapter::symbol added = host_.add_variable(concat("local_size_", "xyz"[axis]), type);
    host_.model(added).getAsSymbolNode()->setConstArray(
        start->getAsConstantUnion()->getConstArray());
    linker_objects_of(edit_.unit()).push_back(host_.make_reference(added));
    return edit_.reference(added, &usual);
  }

  // gl_WorkGroupSize has an early id, but comes after the constants that it is made of.
  long long key_of(const glslang::TIntermSymbol& named) const {
    if (named.getQualifier().hasSpecConstantId()) {
      return -1 - static_cast<long long>(named.getQualifier().layoutSpecConstantId);
    }
    return named.getQualifier().builtIn == glslang::EbvWorkGroupSize ? 0 : serial(named);
  }

  template <class Visit>
  void for_each_constant_in(TIntermNode* root, Visit visit) const {
    for_each_node(host_, root, [&](TIntermNode* item) {
      glslang::TIntermSymbol* const named = item->getAsSymbolNode();
      if (named != nullptr && named->getQualifier().specConstant) {
        visit(*named);
      }
    });
  }

  void find_constants() {
    std::vector<TIntermNode*> open(linker_objects_of(edit_.unit()).begin(),
                                   linker_objects_of(edit_.unit()).end());
    open.push_back(host_.root());
    for_each_function(host_, [&](TIntermNode* function) {
      for (std::size_t index = 0; index < adapter::parameter_count(function); ++index) {
        open.push_back(&host_.model(host_.parameter(function, index)));
      }
    });
    while (!open.empty()) {
      TIntermNode* const root = open.back();
      open.pop_back();
      for_each_node(host_, root, [&](TIntermNode* item) { find_sizes(item->getAsTyped(), open); });
      for_each_constant_in(root, [&](glslang::TIntermSymbol& named) {
        const bool is_size = named.getQualifier().builtIn == glslang::EbvWorkGroupSize;
        glslang::TIntermTyped* const formula = is_size ? workgroup_size_ : named.getConstSubtree();
        if (constants_.try_emplace(key_of(named), constant{&named, formula}).second && formula) {
          open.push_back(formula);
        }
      });
    }
  }

  void find_sizes(glslang::TIntermTyped* item, std::vector<TIntermNode*>& open) {
    std::vector<glslang::TType*> types{item != nullptr ? &item->getWritableType() : nullptr};
    while (!types.empty() && types.back() != nullptr) {
      glslang::TType& type = *types.back();
      types.pop_back();
      glslang::TArraySizes* const sizes = type.getArraySizes();
      if (sizes != nullptr && seen_.insert(sizes).second && !formulas_of(*sizes).empty()) {
        sizes_.push_back(sizes);
        std::ranges::copy(formulas_of(*sizes), std::back_inserter(open));
      }
      if (type.isStruct() && seen_.insert(type.getStruct()).second) {
        for (const glslang::TTypeLoc& member : *type.getStruct()) {
          types.push_back(member.type);
        }
      }
    }
  }

  static std::vector<TIntermNode*> formulas_of(const glslang::TArraySizes& sizes) {
    std::vector<TIntermNode*> formulas;
    for (int dimension = 0; dimension < sizes.getNumDims(); ++dimension) {
      if (sizes.getDimNode(dimension) != nullptr) {
        formulas.push_back(sizes.getDimNode(dimension));
      }
    }
    return formulas;
  }

  // Adds the constants that those in `keys` are computed from.
  void add_sources(std::set<long long>& keys) const {
    for (auto key = keys.end(); key != keys.begin();) {
      if (TIntermNode* const formula = constants_.at(*--key).formula) {
        for_each_constant_in(formula, [&](const auto& source) { keys.insert(key_of(source)); });
      }
    }
  }

  void fix_array_sizes() {
    std::set<long long> needed;
    for (const glslang::TArraySizes* const sizes : sizes_) {
      for (TIntermNode* const formula : formulas_of(*sizes)) {
        for_each_constant_in(formula, [&](const auto& source) { needed.insert(key_of(source)); });
      }
    }
    add_sources(needed);
    for (const long long key : needed) {
      constant& known = constants_.at(key);
      known.value = known.formula != nullptr ? evaluate(known.formula) : fix(*known.model);
    }
    for (glslang::TArraySizes* const sizes : sizes_) {
      glslang::TArraySizes fixed;
      for (int dimension = 0; dimension < sizes->getNumDims(); ++dimension) {
        glslang::TIntermTyped* const formula = sizes->getDimNode(dimension);
        fixed.addInnerSize(formula != nullptr ? size_from(formula) : sizes->getDimSize(dimension));
      }
      fixed.setImplicitlySized(sizes->isImplicitlySized());
      *sizes = fixed;
    }
  }

  int size_from(glslang::TIntermTyped* formula) const {
    glslang::TIntermTyped* const value = evaluate(formula);
    const std::int64_t size = value != nullptr ? adapter::integer_value(value).value_or(0) : 0;
    if (size >= 1 && size <= std::numeric_limits<int>::max()) {
      return static_cast<int>(size);
    }
    if (!edit_.messages.has_errors()) {
      edit_.messages.error(host_.location(formula),
                           "with these specialisation constants, this is no size for an array");
    }
    return 1;
  }

  glslang::TIntermTyped* fix(const glslang::TIntermSymbol& named) {
    const std::string id = concat(attributes_of(named.getQualifier()).id.value_or(0));
    const auto is_own = [&](const ast::override_value& given) {
      return given.name == id || given.name == named.getName().c_str();
    };
    if (std::ranges::none_of(values_, is_own)) {
      values_.push_back({id, scalar_value(named.getConstArray()[0])});
      edit_.messages
          .report(severity::warning, edit_.locate(named.getName(), &named),
                  concat("the specialisation constant '", named.getName(),
                         "' sizes an array, so it is fixed at its default"))
          .add_note({}, concat("to choose its value, use --override ", id, "=VALUE"));
    }
    // One that is out of range is reported when the module's override is given it.
    const double least = named.getBasicType() == glslang::EbtUint ? 0 : -0x1p31;
    const std::array value{
        std::clamp(std::ranges::find_if(values_, is_own)->value, least, least + 0x1p32 - 1)};
    return new_constant(edit_.unit(), named.getType(), value);
  }

  glslang::TIntermTyped* evaluate(TIntermNode* formula) const {
    return fold_with(edit_, formula, [&](const glslang::TIntermSymbol& named) {
      return named.getQualifier().specConstant ? constants_.at(key_of(named)).value : nullptr;
    });
  }

  // A local keeps the uniformity that a private variable would lose.
  void compute_in(TIntermNode* function) {
    TIntermNode* const body = host_.child(function, 0);
    std::set<long long> used;
    for_each_constant_in(body, [&](const auto& named) { used.insert(key_of(named)); });
    add_sources(used);
    std::map<long long, adapter::symbol> locals;
    std::vector<TIntermNode*> assignments;
    for (const long long key : used) {
      if (const constant& known = constants_.at(key); known.formula != nullptr) {
        glslang::TType plain;
        plain.shallowCopy(known.model->getType());
        plain.getQualifier().clear();
        locals[key] = host_.add_variable(known.model->getName(), plain);
        assignments.push_back(
            host_.make_assignment(host_.make_reference(locals[key]), clone(host_, known.formula)));
        for_each_node(host_, assignments.back(),
                      [&](TIntermNode* item) { item->setLoc(function->getLoc()); });
      }
    }
    host_.splice(body, 0, 0, assignments);
    edit_.replace_nodes(
        body, [&](TIntermNode* item, TIntermNode* /*parent*/, std::size_t /*slot*/) {
          const glslang::TIntermSymbol* const named = item->getAsSymbolNode();
          const bool is_constant = named != nullptr && named->getQualifier().specConstant;
          const auto found = is_constant ? locals.find(key_of(*named)) : locals.end();
          return found != locals.end() ? edit_.reference(found->second, item) : nullptr;
        });
  }

  const editor& edit_;
  adapter& host_;
  std::vector<ast::override_value> values_;
  glslang::TIntermTyped* workgroup_size_ = nullptr;
  std::map<long long, constant> constants_;
  std::set<const void*> seen_;
  std::vector<glslang::TArraySizes*> sizes_;
};

}  // namespace heddle::glsl::detail
