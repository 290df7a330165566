// A blackjack player for bj-bench. It is judged on the rounds that it wins from each deck.
//
// It reads a request from each line of standard input, and writes a line in answer. Anything else
// that it has to say goes to standard error. Requests about many decks come mixed together, so
// keep any memory of a game under its deck's number.

#include <array>
#include <iostream>
#include <sstream>
#include <string>

struct View {
    long deck;
    int total;                   // the hand's best total, always below 21
    bool soft;                   // whether an ace in it counts 11
    int up_value;                // the croupier's face-up card, with an ace as 11
    int cards_left;              // that can still be drawn
    int won, lost;               // rounds so far in this game
    std::array<int, 13> unseen;  // of A, 2 to 10, J, Q and K; the hole card is among them
    int dice;                    // a random number below 10,000, the same for the same seed
    std::string up_card, hand;   // such as "K" and "A,10,5"
};

bool wants_a_card(const View& view) {
    // No card can bust a soft hand. A hard one draws less than a casino's chart says: every card
    // taken is one fewer for later rounds. To do better, look at up_value and unseen.
    return view.total < (view.soft ? 18 : 12);
}

View read_view(std::istream& words) {
    View view;
    words >> view.deck >> view.total >> view.soft >> view.up_value >> view.cards_left;
    words >> view.won >> view.lost;
    for (int& count : view.unseen) words >> count;
    words >> view.dice >> view.up_card >> view.hand;
    return view;  // later versions may add words after these
}

int main() {
    std::ios::sync_with_stdio(false);
    std::string line, request;
    while (std::getline(std::cin, line)) {
        std::istringstream words(line);
        words >> request;
        // std::endl flushes, as every answer must.
        if (request == "start") {
            std::cout << "ready" << std::endl;
        } else if (request == "bet") {  // under the betting rules only
            std::cout << 5 << std::endl;
        } else if (request == "decide") {
            std::cout << (wants_a_card(read_view(words)) ? "hit" : "stand") << std::endl;
        }
    }
}
