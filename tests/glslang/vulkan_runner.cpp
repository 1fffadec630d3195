#include "glslang/vulkan_runner.hpp"

#include <cstring>
#include <numeric>
#include <stdexcept>
#include <string>

#include <vulkan/vulkan.h>

namespace glslang_tests {

namespace {

void check(VkResult result) {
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

// The least size that Vulkan guarantees.
using push_constants = std::array<std::uint32_t, 32>;

class cpu_device {
 public:
  cpu_device() {
    open_device();
    make_buffer();
    make_layouts();
    bind_buffer();
    make_commands();
  }

  cpu_device(const cpu_device&) = delete;
  cpu_device& operator=(const cpu_device&) = delete;

  ~cpu_device() {
    vkDestroyCommandPool(device_, command_pool_, nullptr);
    vkDestroyDescriptorPool(device_, set_pool_, nullptr);
    vkDestroyPipelineLayout(device_, layout_, nullptr);
    vkDestroyDescriptorSetLayout(device_, set_layout_, nullptr);
    vkDestroyBuffer(device_, buffer_, nullptr);
    vkFreeMemory(device_, memory_, nullptr);
    vkDestroyDevice(device_, nullptr);
    vkDestroyInstance(instance_, nullptr);
  }

  words run(std::span<const std::uint32_t> code) {
    words result{};
    std::iota(result.begin(), result.end(), 0U);
    std::memcpy(mapped_, result.data(), sizeof result);
    const VkPipeline pipeline = make_pipeline(code);
    dispatch(pipeline);
    vkDestroyPipeline(device_, pipeline, nullptr);
    std::memcpy(result.data(), mapped_, sizeof result);
    return result;
  }

 private:
  VkPhysicalDevice find_cpu() const {
    std::array<VkPhysicalDevice, 16> found{};
    auto count = static_cast<std::uint32_t>(found.size());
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

  // The driver has one queue family and one type of memory, which the host can see.
  void open_device() {
    auto application = info<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.apiVersion = VK_API_VERSION_1_3;
    auto instance = info<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    instance.pApplicationInfo = &application;
    check(vkCreateInstance(&instance, nullptr, &instance_));

    const VkPhysicalDevice cpu = find_cpu();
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
    vkGetDeviceQueue(device_, 0, 0, &queue_);
  }

  void make_buffer() {
    auto buffer = info<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    buffer.size = sizeof(words);
    buffer.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    check(vkCreateBuffer(device_, &buffer, nullptr, &buffer_));
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, buffer_, &needs);
    auto flags = info<VkMemoryAllocateFlagsInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO);
    flags.flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT;
    auto memory = info<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags);
    memory.allocationSize = needs.size;
    check(vkAllocateMemory(device_, &memory, nullptr, &memory_));
    check(vkBindBufferMemory(device_, buffer_, memory_, 0));
    check(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_));
  }

  void make_layouts() {
    const std::array<VkDescriptorSetLayoutBinding, 2> bindings{{
        {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr},
        {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, buffer_parts, VK_SHADER_STAGE_COMPUTE_BIT, nullptr},
    }};
    auto set =
        info<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
    set.bindingCount = bindings.size();
    set.pBindings = bindings.data();
    check(vkCreateDescriptorSetLayout(device_, &set, nullptr, &set_layout_));
    auto layout = info<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
    layout.setLayoutCount = 1;
    layout.pSetLayouts = &set_layout_;
    const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(push_constants)};
    layout.pushConstantRangeCount = 1;
    layout.pPushConstantRanges = &range;
    check(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_));
  }

  void bind_buffer() {
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1 + buffer_parts};
    auto pool = info<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
    pool.maxSets = 1;
    pool.poolSizeCount = 1;
    pool.pPoolSizes = &size;
    check(vkCreateDescriptorPool(device_, &pool, nullptr, &set_pool_));
    auto set = info<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
    set.descriptorPool = set_pool_;
    set.descriptorSetCount = 1;
    set.pSetLayouts = &set_layout_;
    check(vkAllocateDescriptorSets(device_, &set, &set_));

    bind_range(0, 0, sizeof(words));
    for (std::uint32_t part = 0; part < buffer_parts; ++part) {
      bind_range(1, part, sizeof(words) / buffer_parts);
    }
  }

  void bind_range(std::uint32_t binding, std::uint32_t element, VkDeviceSize size) const {
    const VkDescriptorBufferInfo range{buffer_, element * size, size};
    auto write = info<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
    write.dstSet = set_;
    write.dstBinding = binding;
    write.dstArrayElement = element;
    write.descriptorCount = 1;
    write.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    write.pBufferInfo = &range;
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
  }

  void make_commands() {
    auto pool = info<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    check(vkCreateCommandPool(device_, &pool, nullptr, &command_pool_));
    auto commands =
        info<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    commands.commandPool = command_pool_;
    commands.commandBufferCount = 1;
    check(vkAllocateCommandBuffers(device_, &commands, &commands_));
  }

  VkPipeline make_pipeline(std::span<const std::uint32_t> code) const {
    auto shader = info<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    shader.codeSize = code.size_bytes();
    shader.pCode = code.data();
    auto compute =
        info<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
    compute.layout = layout_;
    compute.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    compute.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    compute.stage.pName = "main";
    check(vkCreateShaderModule(device_, &shader, nullptr, &compute.stage.module));
    VkPipeline pipeline{};
    check(vkCreateComputePipelines(device_, {}, 1, &compute, nullptr, &pipeline));
    vkDestroyShaderModule(device_, compute.stage.module, nullptr);
    return pipeline;
  }

  void push_address() const {
    auto buffer = info<VkBufferDeviceAddressInfo>(VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO);
    buffer.buffer = buffer_;
    const VkDeviceAddress address = vkGetBufferDeviceAddress(device_, &buffer);
    push_constants block{};
    std::iota(block.begin(), block.end(), 0U);
    std::memcpy(block.data(), &address, sizeof address);
    vkCmdPushConstants(commands_, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof block,
                       block.data());
  }

  void dispatch(VkPipeline pipeline) const {
    const auto begin = info<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    check(vkBeginCommandBuffer(commands_, &begin));
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0,
                            nullptr);
    push_address();
    vkCmdDispatch(commands_, 1, 1, 1);
    check(vkEndCommandBuffer(commands_));
    auto submit = info<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands_;
    check(vkQueueSubmit(queue_, 1, &submit, {}));
    check(vkQueueWaitIdle(queue_));
    check(vkResetCommandPool(device_, command_pool_, 0));
  }

  VkInstance instance_{};
  VkDevice device_{};
  VkQueue queue_{};
  VkBuffer buffer_{};
  VkDeviceMemory memory_{};
  void* mapped_ = nullptr;
  VkDescriptorSetLayout set_layout_{};
  VkPipelineLayout layout_{};
  VkDescriptorPool set_pool_{};
  VkDescriptorSet set_{};
  VkCommandPool command_pool_{};
  VkCommandBuffer commands_{};
};

}  // namespace

words run_spirv(std::span<const std::uint32_t> code) {
  static cpu_device device;
  return device.run(code);
}

}  // namespace glslang_tests
