// Two routes to the address of one local, which outlives its function.
buffer Results {
  int[64] words;
};

thread int* ptr() {
  int local;
  return &local;
}

thread int* ptrPtr() {
  return ptr();
}

compute void main() {
  thread int* first = ptr();
  thread int* second = ptrPtr();
  *first = 42;
  words[0] = *second;
}
