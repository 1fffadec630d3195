#include "glslang/vulkan_runner.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "glslang/vulkan_pipeline.hpp"

namespace glslang_tests {

namespace {

std::vector<vulkan::descriptor> whole_and_parts(VkBuffer buffer) {
  constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  constexpr VkDeviceSize part_size = sizeof(words) / buffer_parts;
  std::vector<vulkan::descriptor> descriptors{{0, storage, {buffer, 0, VK_WHOLE_SIZE}}};
  for (std::uint32_t part = 0; part < buffer_parts; ++part) {
    descriptors.push_back({1, storage, {buffer, part * part_size, part_size}});
  }
  return descriptors;
}

void push_address(const vulkan::job& work, VkPipelineLayout layout, VkBuffer buffer) {
  auto query =
      vulkan::info<VkBufferDeviceAddressInfo>(VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO);
  query.buffer = buffer;
  const VkDeviceAddress address = vkGetBufferDeviceAddress(work.device(), &query);
  vulkan::push_constants block{};
  std::iota(block.begin(), block.end(), 0U);
  std::memcpy(block.data(), &address, sizeof address);
  vkCmdPushConstants(work.commands(), layout, VK_SHADER_STAGE_ALL, 0, sizeof block, block.data());
}

}  // namespace

words run_spirv(std::span<const std::uint32_t> code) {
  static const vulkan::cpu_device device;
  vulkan::job work(device);
  words result{};
  std::iota(result.begin(), result.end(), 0U);
  const vulkan::buffer memory = work.make_buffer(result);
  const VkPipelineLayout layout =
      bind_descriptors(work, VK_PIPELINE_BIND_POINT_COMPUTE, whole_and_parts(memory.handle));
  push_address(work, layout, memory.handle);
  dispatch_one_workgroup(work, layout, make_stage(work, VK_SHADER_STAGE_COMPUTE_BIT, code));
  work.finish();
  std::ranges::copy(memory.words, result.begin());
  return result;
}

}  // namespace glslang_tests
