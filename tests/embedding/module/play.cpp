// Has the shared object play the recording that is on standard input.
#include <iostream>
#include <iterator>
#include <string>

std::string last_hash(const std::string& bytes);

int main() { std::cout << last_hash({std::istreambuf_iterator<char>(std::cin), {}}) << '\n'; }
