// Every shortest word ladder: A* on a graph that is generated on the fly, keeping all ties.
#include <osmroute/search/astar.hpp>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cwctype>
#include <functional>
#include <numeric>
#include <set>
#include <unordered_set>

#include "example.hpp"

namespace {

using example::Strings;
using Word = std::wstring;  // So that an accented letter is one letter.

struct Dictionary {
    using Vertex = Word;
    using Cost = int;

    void successors(const Word& word, const auto& visit) const {
        for (std::size_t i = 0; i < word.size(); ++i) {
            Word changed = word;
            for (const wchar_t letter : alphabet) {
                changed[i] = letter;
                if (letter != word[i] && words.contains(changed)) visit(changed, 1);
            }
        }
    }

    std::unordered_set<Word> words;
    std::set<wchar_t> alphabet;
};

Word to_word(const std::string& text) {
    Word word(text.size(), L'\0');
    const std::size_t size = std::mbstowcs(word.data(), text.c_str(), word.size());
    if (size > word.size()) throw std::runtime_error("not UTF-8; save the file as UTF-8");
    word.resize(size);
    for (wchar_t& letter : word) letter = static_cast<wchar_t>(std::towlower(letter));
    return word;
}

Dictionary read_dictionary(const std::string& path) {
    Dictionary dictionary;
    example::read_lines(path, [&](const Strings& fields) {
        for (const std::string& field : fields) {
            const Word word = to_word(field);
            if (!std::ranges::all_of(word, [](wchar_t c) { return std::iswalpha(c) != 0; })) continue;
            dictionary.alphabet.insert(word.begin(), word.end());
            dictionary.words.insert(word);
        }
    });
    return dictionary;
}

bool print_ladders(const Dictionary& dictionary, const Strings& pair) {
    if (pair.size() != 2) throw std::runtime_error("give two words, such as: cold warm");
    const Word from = to_word(pair[0]);
    const Word to = to_word(pair[1]);
    if (from.size() != to.size()) throw std::runtime_error("'" + pair[0] + "' and '" + pair[1] + "' differ in length");
    if (!dictionary.words.contains(to)) throw std::runtime_error("'" + pair[1] + "' is not in the word list");
    if (!dictionary.words.contains(from)) std::cerr << "Starting at '" << pair[0] << "', which is not in the list.\n";

    const auto differing_letters = [&](const Word& word) {
        return std::inner_product(word.begin(), word.end(), to.begin(), 0, std::plus(), std::not_equal_to());
    };
    osmroute::AStar astar(dictionary, osmroute::Ties::all);
    const auto steps = astar.run(from, to, differing_letters);
    if (!steps) {
        std::cout << "There is no ladder from " << pair[0] << " to " << pair[1] << ".\n";
        return false;
    }
    const auto ladders = astar.tied_paths();
    const auto count = ladders.count();
    std::cout << "Steps: " << *steps << ". Ladders: " << (count ? std::to_string(*count) : "too many for 64 bits")
              << ".\n";
    for (auto cursor = ladders.list(); const auto ladder = cursor.next();) {
        for (const Word& word : *ladder) std::printf("%ls%c", word.c_str(), word == to ? '\n' : '-');
    }
    return true;
}

bool search(const Strings& arguments) {
    if (arguments.size() != 1 && arguments.size() != 3)
        throw std::runtime_error("usage: example-ladder WORDS [FROM TO]");
    std::setlocale(LC_CTYPE, "C.UTF-8");
    const Dictionary dictionary = read_dictionary(arguments[0]);
    if (arguments.size() == 3) return print_ladders(dictionary, {arguments[1], arguments[2]});
    for (std::string line; std::cerr << "Two words: " && std::getline(std::cin, line);) {
        try {
            if (const Strings pair = example::split(line); !pair.empty()) print_ladders(dictionary, pair);
        } catch (const std::runtime_error& error) {
            std::cerr << error.what() << '\n';
        }
    }
    std::cerr << '\n';
    return true;
}

}  // namespace

int main(int argc, char** argv) { return example::run(argc, argv, search); }
