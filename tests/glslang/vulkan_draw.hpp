// One draw with no vertex buffers, which keeps the nearer sample.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "glslang/vulkan_image.hpp"

namespace glslang_tests::vulkan {

// Its attachments are the images that have such a usage, in their order.
class render_pass {
 public:
  render_pass(job& work, std::span<const image> images) : work_(work) {
    for (const image& each : images) {
      attach(each, VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT, inputs_);
      attach(each, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, colours_);
      attach(each, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, depths_);
    }
    make_pass();
  }

  using stage_pair = std::array<VkPipelineShaderStageCreateInfo, 2>;

  void draw(VkPipelineLayout layout, const stage_pair& stages, VkPrimitiveTopology topology,
            std::uint32_t vertices) {
    auto begin = info<VkRenderPassBeginInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO);
    begin.renderPass = pass_;
    begin.framebuffer = make_framebuffer();
    begin.renderArea = area_;
    vkCmdBeginRenderPass(work_.commands(), &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(work_.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS,
                      make_pipeline(layout, stages, topology));
    vkCmdDraw(work_.commands(), vertices, 1, 0, 0);
    vkCmdEndRenderPass(work_.commands());
  }

 private:
  void attach(const image& target, VkImageUsageFlags usage,
              std::vector<VkAttachmentReference>& references) {
    if (target.shape().usage != usage) {
      return;
    }
    references.push_back({count_of(views_), VK_IMAGE_LAYOUT_GENERAL});
    views_.push_back(target.view());
    area_.extent = target.shape().size;
    VkAttachmentDescription& attachment = attachments_.emplace_back();
    attachment.format = target.shape().format;
    attachment.samples = VK_SAMPLE_COUNT_1_BIT;
    attachment.initialLayout = VK_IMAGE_LAYOUT_GENERAL;
    attachment.finalLayout = VK_IMAGE_LAYOUT_GENERAL;
  }

  void make_pass() {
    VkSubpassDescription subpass{};
    subpass.inputAttachmentCount = count_of(inputs_);
    subpass.pInputAttachments = inputs_.data();
    subpass.colorAttachmentCount = count_of(colours_);
    subpass.pColorAttachments = colours_.data();
    subpass.pDepthStencilAttachment = &depths_.at(0);
    auto pass = info<VkRenderPassCreateInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO);
    pass.attachmentCount = count_of(attachments_);
    pass.pAttachments = attachments_.data();
    pass.subpassCount = 1;
    pass.pSubpasses = &subpass;
    pass_ = work_.create(vkCreateRenderPass, vkDestroyRenderPass, pass);
  }

  VkFramebuffer make_framebuffer() {
    auto framebuffer = info<VkFramebufferCreateInfo>(VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO);
    framebuffer.renderPass = pass_;
    framebuffer.attachmentCount = count_of(views_);
    framebuffer.pAttachments = views_.data();
    framebuffer.width = area_.extent.width;
    framebuffer.height = area_.extent.height;
    framebuffer.layers = 1;
    return work_.create(vkCreateFramebuffer, vkDestroyFramebuffer, framebuffer);
  }

  // Clip-space y points up, as in Metal.
  VkViewport flipped_viewport() const {
    const auto height = static_cast<float>(area_.extent.height);
    return {0, height, static_cast<float>(area_.extent.width), -height, 0, 1};
  }

  VkPipeline make_pipeline(VkPipelineLayout layout, const stage_pair& stages,
                           VkPrimitiveTopology topology) {
    const auto vertices = info<VkPipelineVertexInputStateCreateInfo>(
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
    auto assembly = info<VkPipelineInputAssemblyStateCreateInfo>(
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
    assembly.topology = topology;
    const VkViewport viewport = flipped_viewport();
    const VkPipelineViewportStateCreateInfo viewports{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &area_};
    auto raster = info<VkPipelineRasterizationStateCreateInfo>(
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
    raster.lineWidth = 1;
    auto samples = info<VkPipelineMultisampleStateCreateInfo>(
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
    samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;
    auto depth = info<VkPipelineDepthStencilStateCreateInfo>(
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO);
    depth.depthTestEnable = VK_TRUE;
    depth.depthWriteEnable = VK_TRUE;
    depth.depthCompareOp = VK_COMPARE_OP_LESS;
    VkPipelineColorBlendAttachmentState replacing{};
    replacing.colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                               VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    const std::vector targets(colours_.size(), replacing);
    auto blend = info<VkPipelineColorBlendStateCreateInfo>(
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
    blend.attachmentCount = count_of(targets);
    blend.pAttachments = targets.data();

    auto graphics =
        info<VkGraphicsPipelineCreateInfo>(VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO);
    graphics.stageCount = count_of(stages);
    graphics.pStages = stages.data();
    graphics.pVertexInputState = &vertices;
    graphics.pInputAssemblyState = &assembly;
    graphics.pViewportState = &viewports;
    graphics.pRasterizationState = &raster;
    graphics.pMultisampleState = &samples;
    graphics.pDepthStencilState = &depth;
    graphics.pColorBlendState = &blend;
    graphics.layout = layout;
    graphics.renderPass = pass_;
    VkPipeline pipeline{};
    check(vkCreateGraphicsPipelines(work_.device(), {}, 1, &graphics, nullptr, &pipeline));
    return work_.own(pipeline, vkDestroyPipeline);
  }

  job& work_;
  VkRect2D area_{};
  std::vector<VkImageView> views_;
  std::vector<VkAttachmentDescription> attachments_;
  std::vector<VkAttachmentReference> inputs_;
  std::vector<VkAttachmentReference> colours_;
  std::vector<VkAttachmentReference> depths_;
  VkRenderPass pass_{};
};

}  // namespace glslang_tests::vulkan
