// Mesa's CPU driver, with every feature that it has. Each function throws if a Vulkan call fails.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <vulkan/vulkan.h>

namespace glslang_tests::vulkan {

inline void check(VkResult result) {
  if (result != VK_SUCCESS) {
    throw std::runtime_error("a Vulkan call failed with " + std::to_string(result));
  }
}

template <class Info>
Info info(VkStructureType type, void* next = nullptr) {
  Info result{};
  result.sType = type;
  result.pNext = next;
  return result;
}

inline std::uint32_t count_of(const auto& items) {
  return static_cast<std::uint32_t>(items.size());
}

// The driver has one queue family and one type of memory, which the host can see.
class cpu_device {
 public:
  cpu_device() {
    auto application = info<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.apiVersion = VK_API_VERSION_1_3;
    auto instance = info<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    instance.pApplicationInfo = &application;
    check(vkCreateInstance(&instance, nullptr, &instance_));
    open(find_cpu());
  }

  cpu_device(const cpu_device&) = delete;
  cpu_device& operator=(const cpu_device&) = delete;

  ~cpu_device() {
    vkDestroyDevice(device_, nullptr);
    vkDestroyInstance(instance_, nullptr);
  }

  VkDevice handle() const { return device_; }

 private:
  VkPhysicalDevice find_cpu() const {
    std::array<VkPhysicalDevice, 16> found{};
    std::uint32_t count = count_of(found);
    check(vkEnumeratePhysicalDevices(instance_, &count, found.data()));
    for (const VkPhysicalDevice candidate : std::span(found).first(count)) {
      VkPhysicalDeviceProperties properties{};
      vkGetPhysicalDeviceProperties(candidate, &properties);
      if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
        return candidate;
      }
    }
    throw std::runtime_error("there is no CPU Vulkan device: install mesa-vulkan-drivers");
  }

  void open(VkPhysicalDevice cpu) {
    auto of_1_3 = info<VkPhysicalDeviceVulkan13Features>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    auto of_1_2 = info<VkPhysicalDeviceVulkan12Features>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &of_1_3);
    auto of_1_1 = info<VkPhysicalDeviceVulkan11Features>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &of_1_2);
    auto features =
        info<VkPhysicalDeviceFeatures2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &of_1_1);
    vkGetPhysicalDeviceFeatures2(cpu, &features);

    const float priority = 1;
    auto queue = info<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queue.queueCount = 1;
    queue.pQueuePriorities = &priority;
    auto device = info<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features);
    device.queueCreateInfoCount = 1;
    device.pQueueCreateInfos = &queue;
    check(vkCreateDevice(cpu, &device, nullptr, &device_));
  }

  VkInstance instance_{};
  VkDevice device_{};
};

struct buffer {
  VkBuffer handle{};
  std::span<std::uint32_t> words;
};

// One submission to the device, and the objects that it needs, which it destroys.
class job {
 public:
  explicit job(const cpu_device& cpu) : device_(cpu.handle()) {
    auto commands =
        info<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    commands.commandPool =
        create(vkCreateCommandPool, vkDestroyCommandPool,
               info<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO));
    commands.commandBufferCount = 1;
    check(vkAllocateCommandBuffers(device_, &commands, &commands_));
    const auto begin = info<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    check(vkBeginCommandBuffer(commands_, &begin));
  }

  job(const job&) = delete;
  job& operator=(const job&) = delete;

  ~job() {
    for (; !destroyers_.empty(); destroyers_.pop_back()) {
      destroyers_.back()();
    }
  }

  VkDevice device() const { return device_; }
  VkCommandBuffer commands() const { return commands_; }

  template <class Handle>
  using destroyer = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

  template <class Handle>
  Handle own(Handle object, destroyer<Handle> destroy) {
    destroyers_.emplace_back([=, this] { destroy(device_, object, nullptr); });
    return object;
  }

  template <class Handle>
  Handle create(auto make, destroyer<Handle> destroy, const auto& description) {
    Handle object{};
    check(make(device_, &description, nullptr, &object));
    return own(object, destroy);
  }

  VkDeviceMemory allocate(VkDeviceSize size) {
    auto flags = info<VkMemoryAllocateFlagsInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO);
    flags.flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT;
    auto memory = info<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags);
    memory.allocationSize = size;
    return create(vkAllocateMemory, vkFreeMemory, memory);
  }

  buffer make_buffer(std::span<const std::uint32_t> words) {
    auto description = info<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    description.size = words.size_bytes();
    description.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                        VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    const VkBuffer handle = create(vkCreateBuffer, vkDestroyBuffer, description);
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, handle, &needs);
    const VkDeviceMemory memory = allocate(needs.size);
    check(vkBindBufferMemory(device_, handle, memory, 0));
    void* mapped = nullptr;
    check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    const std::span content(static_cast<std::uint32_t*>(mapped), words.size());
    std::copy(words.begin(), words.end(), content.begin());
    return {handle, content};
  }

  // Later commands, and the host, see all that the earlier ones wrote.
  void barrier() const {
    auto all = info<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    all.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    all.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &all, 0, nullptr, 0, nullptr);
  }

  void finish() const {
    barrier();
    check(vkEndCommandBuffer(commands_));
    VkQueue queue{};
    vkGetDeviceQueue(device_, 0, 0, &queue);
    auto submit = info<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands_;
    check(vkQueueSubmit(queue, 1, &submit, {}));
    check(vkQueueWaitIdle(queue));
  }

 private:
  VkDevice device_;
  VkCommandBuffer commands_{};
  std::vector<std::function<void()>> destroyers_;
};

}  // namespace glslang_tests::vulkan
