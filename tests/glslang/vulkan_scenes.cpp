// Runs the scenes of tests/metal/glsl on Mesa's CPU driver.
//
// Standard input has these records. Enumerations have Vulkan's values, and WORDS is a count
// followed by that many numbers.
//
//   buffer WORDS
//   image FORMAT USAGE VIEW CHANNELS WIDTH HEIGHT LAYERS LEVELS WORDS
//   sampler FILTER ADDRESS_MODE COMPARISON     which compares unless that is "never"
//   bind BINDING TYPE                          the last buffer, image or sampler, as TYPE needs
//   constants WORDS                            the specialisation constants from id 0 up
//   draw TOPOLOGY VERTICES WORDS WORDS         with the SPIR-V of the two stages
//   dispatch WORDS
//
// A draw or a dispatch ends a scene, and prints a line of words for each of its buffers and images.
#include <array>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "glslang/vulkan_draw.hpp"
#include "glslang/vulkan_pipeline.hpp"

namespace {

using namespace glslang_tests::vulkan;

template <class T = std::uint32_t>
T read() {
  unsigned number = 0;
  if (std::scanf("%u", &number) != 1) {
    throw std::runtime_error("the input lacks a number");
  }
  return static_cast<T>(number);
}

std::vector<std::uint32_t> read_words() {
  std::vector<std::uint32_t> words(read());
  for (std::uint32_t& word : words) {
    word = read();
  }
  return words;
}

class scene {
 public:
  explicit scene(const cpu_device& device) : work_(device) {}

  // Returns false if the input ends first.
  bool run() {
    std::array<char, 16> keyword{};
    while (std::scanf("%15s", keyword.data()) == 1) {
      const std::string_view record = keyword.data();
      if (record == "draw" || record == "dispatch") {
        work_.barrier();
        record == "draw" ? draw() : dispatch();
        print_contents();
        return true;
      }
      prepare(record);
    }
    return false;
  }

 private:
  void prepare(std::string_view record) {
    if (record == "buffer") {
      add_buffer();
    } else if (record == "image") {
      add_image();
    } else if (record == "sampler") {
      add_sampler();
    } else if (record == "bind") {
      next_.binding = read();
      next_.type = read<VkDescriptorType>();
      descriptors_.push_back(next_);
    } else if (record == "constants") {
      set_constants();
    } else {
      throw std::runtime_error("the input has an unknown record");
    }
  }

  void add_buffer() {
    buffers_.push_back(work_.make_buffer(read_words()));
    next_.buffer = {buffers_.back().handle, 0, VK_WHOLE_SIZE};
  }

  void add_image() {
    // The elements of a braced list are evaluated in order.
    const image_shape shape{.format = read<VkFormat>(),
                            .usage = read(),
                            .view = read<VkImageViewType>(),
                            .channels = read(),
                            .size = {read(), read()},
                            .layers = read(),
                            .levels = read()};
    add_buffer();
    next_.image.imageView = images_.emplace_back(work_, shape, buffers_.back()).view();
    next_.image.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  }

  void add_sampler() {
    auto sampler = info<VkSamplerCreateInfo>(VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO);
    sampler.magFilter = sampler.minFilter = read<VkFilter>();
    sampler.addressModeU = sampler.addressModeV = read<VkSamplerAddressMode>();
    sampler.compareOp = read<VkCompareOp>();
    sampler.compareEnable = sampler.compareOp == VK_COMPARE_OP_NEVER ? VK_FALSE : VK_TRUE;
    sampler.maxLod = VK_LOD_CLAMP_NONE;
    next_.image.sampler = work_.create(vkCreateSampler, vkDestroySampler, sampler);
  }

  void set_constants() {
    constant_words_ = read_words();
    constexpr std::uint32_t size = sizeof(std::uint32_t);
    for (std::uint32_t id = 0; id < constant_words_.size(); ++id) {
      constant_entries_.push_back({id, id * size, size});
    }
    constants_ = {count_of(constant_entries_), constant_entries_.data(),
                  constant_words_.size() * size, constant_words_.data()};
  }

  VkPipelineShaderStageCreateInfo read_stage(VkShaderStageFlagBits kind) {
    return make_stage(work_, kind, read_words(), &constants_);
  }

  void draw() {
    const auto topology = read<VkPrimitiveTopology>();
    const std::uint32_t vertices = read();
    const render_pass::stage_pair stages{read_stage(VK_SHADER_STAGE_VERTEX_BIT),
                                         read_stage(VK_SHADER_STAGE_FRAGMENT_BIT)};
    const VkPipelineLayout layout =
        bind_descriptors(work_, VK_PIPELINE_BIND_POINT_GRAPHICS, descriptors_);
    render_pass(work_, images_).draw(layout, stages, topology, vertices);
  }

  void dispatch() {
    const VkPipelineLayout layout =
        bind_descriptors(work_, VK_PIPELINE_BIND_POINT_COMPUTE, descriptors_);
    dispatch_one_workgroup(work_, layout, read_stage(VK_SHADER_STAGE_COMPUTE_BIT));
  }

  void print_contents() const {
    work_.barrier();
    for (const image& each : images_) {
      each.read_back(work_);
    }
    work_.finish();
    for (const buffer& each : buffers_) {
      for (const std::uint32_t word : each.words) {
        std::printf("%u ", word);
      }
      std::puts("");
    }
  }

  job work_;
  std::vector<buffer> buffers_;
  std::vector<image> images_;
  descriptor next_;
  std::vector<descriptor> descriptors_;
  std::vector<std::uint32_t> constant_words_;
  std::vector<VkSpecializationMapEntry> constant_entries_;
  VkSpecializationInfo constants_{};
};

}  // namespace

int main() {
  const cpu_device device;
  while (scene(device).run()) {
  }
}
