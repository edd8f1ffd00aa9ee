// What the search examples share: reading a text file, and turning an error into a message.
#pragma once

#include <algorithm>
#include <cctype>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace example {

using Strings = std::vector<std::string>;

inline std::string lower_case(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

/// Cuts at tabs, else at semicolons, else at commas, else at spaces. Fields lose the spaces and quotes around them.
inline Strings split(const std::string& line) {
    const auto trimmed = [](std::string text, const char* padding) {
        text.erase(text.find_last_not_of(padding) + 1);
        return text.erase(0, text.find_first_not_of(padding));
    };
    const std::string text = trimmed(line, " \t\r,;");
    const std::string separators = "\t;,";
    const std::size_t found = separators.find_first_of(text);
    const char separator = found == std::string::npos ? ' ' : separators[found];
    Strings fields;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find(separator, start), text.size());
        std::string field = trimmed(text.substr(start, end - start), " \"");
        if (!field.empty()) fields.push_back(std::move(field));
    }
    return fields;
}

/// Calls `read(fields)` for each line that is not blank, and adds the file and line to what it throws.
void read_lines(const std::string& path, const auto& read) {
    std::ifstream file(path);
    std::string line;
    for (int number = 1; std::getline(file, line); ++number) {
        try {
            if (line.find('\0') != std::string::npos) throw std::runtime_error("not UTF-8; save the file as UTF-8");
            if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
            line.erase(line.find_last_not_of('\r') + 1);
            if (line.find('\r') != std::string::npos) throw std::runtime_error("a lone CR; end lines with LF or CRLF");
            if (const Strings fields = split(line); !fields.empty()) read(fields);
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(path + ", line " + std::to_string(number) + ": " + error.what());
        }
    }
    if (!file.eof()) throw std::runtime_error("cannot read " + path);
}

/// The exit status: 0 if `search(arguments)` finds a path, 1 if there is none, 2 if it throws.
inline int run(int argc, char** argv, bool (*search)(const Strings&)) {
    try {
        return search(Strings(argv + 1, argv + argc)) ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}

}  // namespace example
