"""python3 naga.py LIBRARY SECONDS FILE...

Times wgpuDeviceCreateShaderModule in wgpu-native 27, where naga parses and validates. For each file
it prints `time NANOSECONDS`, the best of about SECONDS of runs, or `time nan` if naga refuses it.
"""
import ctypes
import math
import sys
import time
from ctypes import CFUNCTYPE, Structure, byref, c_char_p, c_size_t, c_uint32, c_void_p
from pathlib import Path

ALLOW_SPONTANEOUS = 3
SHADER_SOURCE_WGSL = 2
VALIDATION_ERRORS = 1
NO_ERROR = 1


class Text(Structure):
    _fields_ = [("data", c_char_p), ("length", c_size_t)]


class Source(Structure):
    _fields_ = [("next", c_void_p), ("type", c_uint32), ("code", Text)]


class ModuleDescriptor(Structure):
    _fields_ = [("source", ctypes.POINTER(Source)), ("label", Text)]


# The second argument is the adapter, the device or the type of error.
Callback = CFUNCTYPE(None, c_uint32, c_void_p, Text, c_void_p, c_void_p)


class CallbackInfo(Structure):
    _fields_ = [("next", c_void_p), ("mode", c_uint32), ("callback", Callback),
                ("user_data", c_void_p * 2)]


def answer_of(function, *arguments):
    """Calls a function that ends in a callback, which wgpu-native runs before it returns."""
    answers = []
    callback = Callback(lambda _status, answer, *_: answers.append(answer))
    function(*arguments, CallbackInfo(None, ALLOW_SPONTANEOUS, callback))
    return c_void_p(answers[0])


def open_device(wgpu):
    wgpu.wgpuCreateInstance.restype = c_void_p
    instance = c_void_p(wgpu.wgpuCreateInstance(None))
    adapter = answer_of(wgpu.wgpuInstanceRequestAdapter, instance, None)
    if not adapter:
        sys.exit("wgpu found no adapter; a CPU driver such as mesa-vulkan-drivers will do")
    return answer_of(wgpu.wgpuAdapterRequestDevice, adapter, None)


def best_time(wgpu, device, code, seconds):
    source = Source(None, SHADER_SOURCE_WGSL, Text(code, len(code)))
    descriptor = byref(ModuleDescriptor(ctypes.pointer(source)))
    create = wgpu.wgpuDeviceCreateShaderModule
    create.restype = c_void_p
    wgpu.wgpuDevicePushErrorScope(device, VALIDATION_ERRORS)
    deadline = time.monotonic() + seconds
    times = []
    while len(times) < 3 or time.monotonic() < deadline:
        start = time.perf_counter_ns()
        module = create(device, descriptor)
        times.append(time.perf_counter_ns() - start)
        wgpu.wgpuShaderModuleRelease(c_void_p(module))
    error = c_uint32(answer_of(wgpu.wgpuDevicePopErrorScope, device).value)
    return min(times) if error.value == NO_ERROR else math.nan


def main(library, seconds, *files):
    wgpu = ctypes.CDLL(library)
    device = open_device(wgpu)
    for file in files:
        print("time", best_time(wgpu, device, Path(file).read_bytes(), float(seconds)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
