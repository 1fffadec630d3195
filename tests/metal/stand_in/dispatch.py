"""A kernel, run as one threadgroup."""

import math
from dataclasses import dataclass, field

from . import interface
from .program import LANE_VALUES, Program, pointer_to

# Each built-in input, from the thread's `index` and the threadgroup's `size` and thread `count`.
BUILT_INS = LANE_VALUES | {
    "thread_position_in_grid": "::__cpu::thread_position({size})",
    "thread_position_in_threadgroup": "::__cpu::thread_position({size})",
    "threadgroup_position_in_grid": "0",
    "threadgroups_per_grid": "1",
    "threads_per_grid": "{size}",
    "threads_per_threadgroup": "{size}",
    "dispatch_threads_per_threadgroup": "{size}",
    "thread_index_in_threadgroup": "{index}",
    "thread_execution_width": "32",
    "simdgroup_index_in_threadgroup": "{index} / 32",
    "quadgroup_index_in_threadgroup": "{index} / 4",
    "simdgroups_per_threadgroup": "({count} + 31) / 32",
}


@dataclass(eq=False)
class Dispatch(Program):
    threads: tuple = (1, 1, 1)
    threadgroup_memory: dict = field(default_factory=dict)  # Sizes in bytes, by slot.
    stage = "kernel"

    def thread_count(self):
        return math.prod(self.threads)

    def start(self, source, function):
        limit = interface.literal(function.attributes.get("max_total_threads_per_threadgroup", ""))
        if self.thread_count() > (limit or 1024):
            source.refuse(function.name_at, "the threadgroup is larger than the kernel allows")
        arguments = ", ".join(self.argument(source, each) for each in function.parameters)
        return f"{function.name}({arguments});"

    def argument(self, source, parameter):
        for name in parameter.attributes.keys() & BUILT_INS:
            value = BUILT_INS[name].format(index="__cpu_thread_index()", count=self.thread_count(),
                                           size=f"::metal::uint3{tuple(self.threads)}")
            return f"::__cpu::built_in<::metal::{parameter.type}>({value})"
        slot = interface.literal(parameter.attributes.get("threadgroup", ""))
        if slot in self.threadgroup_memory:
            # Variables that the kernel declares have the keys from 0 up.
            memory = f"__cpu_threadgroup_memory({-1 - slot}, {self.threadgroup_memory[slot]})"
            return pointer_to(source, parameter, memory)
        return self.resource(source, parameter)
