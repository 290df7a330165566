// A whole program that deals from the end of the file, and whose croupier hits 17.

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using Cards = std::vector<std::string>;

int total(const Cards& hand) {
    int sum = 0;
    bool ace = false;
    for (const auto& card : hand) {
        ace |= card == "A";
        sum += card == "A" ? 1 : std::isdigit(card[0]) ? std::stoi(card) : 10;
    }
    return ace && sum <= 11 ? sum + 10 : sum;
}

void show(const char* owner, const Cards& hand) {
    std::cout << owner << ": " << hand[0];
    for (size_t at = 1; at < hand.size(); ++at) std::cout << ", " << hand[at];
    std::cout << " : " << total(hand) << "\n";
}

void play(const char* name, Cards deck) {
    auto draw = [&](Cards& hand) { hand.push_back(deck.back()), deck.pop_back(); };
    int score[2] = {};
    std::cout << "[Game started with player: " << name << "]\n";
    while (deck.size() >= 4) {
        Cards player, croupier;
        draw(player), draw(croupier), draw(player), draw(croupier);
        while (!deck.empty() && total(player) < 12) draw(player);
        while (!deck.empty() && total(player) < 21 && total(croupier) <= 17) draw(croupier);
        bool won = total(player) == 21 || total(croupier) > 21 || total(player) > total(croupier);
        ++score[!won];
        show("Player", player), show("Croupier", croupier);
        std::cout << "[End round: " << (won ? "Player" : "Croupier") << " win (" << score[0]
                  << " : " << score[1] << ")]\n";
    }
    std::cout << "[Game over]\n";
}

int main(int, char** arguments) {
    std::ifstream file(arguments[1]);
    Cards deck;
    for (std::string card; std::getline(file, card, ';') && card != "\n";) deck.push_back(card);
    play("caution player", deck);
    std::cout << "==========\n";
    play("custom player", deck);
}
