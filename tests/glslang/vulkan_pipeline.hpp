// What a dispatch and a draw both need: descriptors, a layout and shader stages.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "glslang/vulkan_device.hpp"

namespace glslang_tests::vulkan {

// The least size that Vulkan guarantees.
using push_constants = std::array<std::uint32_t, 32>;

// Neighbours with one binding are the elements of an array.
struct descriptor {
  std::uint32_t binding = 0;
  VkDescriptorType type{};
  VkDescriptorBufferInfo buffer{};
  VkDescriptorImageInfo image{};
};

inline VkDescriptorSetLayout make_set_layout(job& work, std::span<const descriptor> descriptors) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (const descriptor& each : descriptors) {
    if (bindings.empty() || bindings.back().binding != each.binding) {
      const bool is_input = each.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
      const VkShaderStageFlags stages =
          is_input ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_ALL;
      bindings.push_back({each.binding, each.type, 0, stages, nullptr});
    }
    ++bindings.back().descriptorCount;
  }
  auto layout =
      info<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
  layout.bindingCount = count_of(bindings);
  layout.pBindings = bindings.data();
  return work.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, layout);
}

inline VkDescriptorSet allocate_set(job& work, VkDescriptorSetLayout layout,
                                    std::span<const descriptor> descriptors) {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const descriptor& each : descriptors) {
    sizes.push_back({each.type, 1});
  }
  auto pool = info<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
  pool.maxSets = 1;
  pool.poolSizeCount = count_of(sizes);
  pool.pPoolSizes = sizes.data();
  auto request = info<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
  request.descriptorPool = work.create(vkCreateDescriptorPool, vkDestroyDescriptorPool, pool);
  request.descriptorSetCount = 1;
  request.pSetLayouts = &layout;
  VkDescriptorSet set{};
  check(vkAllocateDescriptorSets(work.device(), &request, &set));
  return set;
}

inline void fill_set(const job& work, VkDescriptorSet set,
                     std::span<const descriptor> descriptors) {
  auto write = info<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
  write.dstSet = set;
  write.descriptorCount = 1;
  for (const descriptor& each : descriptors) {
    if (each.binding != write.dstBinding) {
      write.dstBinding = each.binding;
      write.dstArrayElement = 0;
    }
    write.descriptorType = each.type;
    write.pBufferInfo = &each.buffer;
    write.pImageInfo = &each.image;
    vkUpdateDescriptorSets(work.device(), 1, &write, 0, nullptr);
    ++write.dstArrayElement;
  }
}

// Binds the descriptors as set 0, and returns the layout for the pipeline.
inline VkPipelineLayout bind_descriptors(job& work, VkPipelineBindPoint point,
                                         std::span<const descriptor> descriptors) {
  const VkDescriptorSetLayout set_layout = make_set_layout(work, descriptors);
  const VkDescriptorSet set = allocate_set(work, set_layout, descriptors);
  fill_set(work, set, descriptors);
  const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, sizeof(push_constants)};
  auto description =
      info<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
  description.setLayoutCount = 1;
  description.pSetLayouts = &set_layout;
  description.pushConstantRangeCount = 1;
  description.pPushConstantRanges = &range;
  const VkPipelineLayout layout =
      work.create(vkCreatePipelineLayout, vkDestroyPipelineLayout, description);
  vkCmdBindDescriptorSets(work.commands(), point, layout, 0, 1, &set, 0, nullptr);
  return layout;
}

inline VkPipelineShaderStageCreateInfo make_stage(job& work, VkShaderStageFlagBits kind,
                                                  std::span<const std::uint32_t> code,
                                                  const VkSpecializationInfo* constants = nullptr) {
  auto shader = info<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
  shader.codeSize = code.size_bytes();
  shader.pCode = code.data();
  auto stage =
      info<VkPipelineShaderStageCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO);
  stage.stage = kind;
  stage.module = work.create(vkCreateShaderModule, vkDestroyShaderModule, shader);
  stage.pName = "main";
  stage.pSpecializationInfo = constants;
  return stage;
}

inline void dispatch_one_workgroup(job& work, VkPipelineLayout layout,
                                   const VkPipelineShaderStageCreateInfo& stage) {
  auto compute = info<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
  compute.layout = layout;
  compute.stage = stage;
  VkPipeline pipeline{};
  check(vkCreateComputePipelines(work.device(), {}, 1, &compute, nullptr, &pipeline));
  work.own(pipeline, vkDestroyPipeline);
  vkCmdBindPipeline(work.commands(), VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdDispatch(work.commands(), 1, 1, 1);
}

}  // namespace glslang_tests::vulkan
