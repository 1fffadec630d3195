// Images of 32-bit channels, each with a buffer through which the host sees its texels.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "glslang/vulkan_device.hpp"

namespace glslang_tests::vulkan {

struct image_shape {
  VkFormat format{};
  VkImageUsageFlags usage = 0;
  VkImageViewType view{};
  std::uint32_t channels = 0;
  VkExtent2D size{};
  std::uint32_t layers = 0;
  std::uint32_t levels = 0;
};

// It is always in the general layout. The buffer has the texels by level, layer, row and column.
class image {
 public:
  image(job& work, const image_shape& shape, const buffer& texels)
      : shape_(shape), texels_(texels.handle) {
    allocate(work);
    make_view(work);
    enter_general_layout(work);
    const std::vector<VkBufferImageCopy> regions = levels();
    vkCmdCopyBufferToImage(work.commands(), texels_, image_, VK_IMAGE_LAYOUT_GENERAL,
                           count_of(regions), regions.data());
  }

  void read_back(const job& work) const {
    const std::vector<VkBufferImageCopy> regions = levels();
    vkCmdCopyImageToBuffer(work.commands(), image_, VK_IMAGE_LAYOUT_GENERAL, texels_,
                           count_of(regions), regions.data());
  }

  const image_shape& shape() const { return shape_; }
  VkImageView view() const { return view_; }

 private:
  VkImageSubresourceRange whole() const {
    const bool is_depth = shape_.format == VK_FORMAT_D32_SFLOAT;
    const VkImageAspectFlags aspect =
        is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return {aspect, 0, shape_.levels, 0, shape_.layers};
  }

  VkExtent3D size_at(std::uint32_t level) const {
    return {std::max(shape_.size.width >> level, 1U), std::max(shape_.size.height >> level, 1U), 1};
  }

  std::vector<VkBufferImageCopy> levels() const {
    std::vector<VkBufferImageCopy> regions;
    VkDeviceSize offset = 0;
    for (std::uint32_t level = 0; level < shape_.levels; ++level) {
      const VkExtent3D size = size_at(level);
      regions.push_back({offset, 0, 0, {whole().aspectMask, level, 0, shape_.layers}, {}, size});
      offset += sizeof(std::uint32_t) * shape_.channels * size.width * size.height * shape_.layers;
    }
    return regions;
  }

  void allocate(job& work) {
    auto description = info<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
    if (shape_.view == VK_IMAGE_VIEW_TYPE_CUBE) {
      description.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    }
    description.imageType = VK_IMAGE_TYPE_2D;
    description.format = shape_.format;
    description.extent = size_at(0);
    description.mipLevels = shape_.levels;
    description.arrayLayers = shape_.layers;
    description.samples = VK_SAMPLE_COUNT_1_BIT;
    description.usage =
        shape_.usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    image_ = work.create(vkCreateImage, vkDestroyImage, description);
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(work.device(), image_, &needs);
    check(vkBindImageMemory(work.device(), image_, work.allocate(needs.size), 0));
  }

  void make_view(job& work) {
    auto description = info<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    description.image = image_;
    description.viewType = shape_.view;
    description.format = shape_.format;
    description.subresourceRange = whole();
    view_ = work.create(vkCreateImageView, vkDestroyImageView, description);
  }

  void enter_general_layout(const job& work) const {
    auto change = info<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    change.dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    change.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    change.image = image_;
    change.subresourceRange = whole();
    vkCmdPipelineBarrier(work.commands(), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &change);
  }

  image_shape shape_;
  VkBuffer texels_;
  VkImage image_{};
  VkImageView view_{};
};

}  // namespace glslang_tests::vulkan
