// The C++ baseline: the scalar loop that a careful programmer would write, with a
// move table, xoshiro256++ and the number of players known at compile time. It
// gathers the same counts as simulate_cl(). R calls it through .Call().
#include <algorithm>
#include <cstdint>
#include <vector>

#define R_NO_REMAP
#include <Rinternals.h>

namespace {

class Xoshiro256pp {
 public:
  explicit Xoshiro256pp(uint64_t seed) {
    for (uint64_t &word : s_) {
      seed += 0x9e3779b97f4a7c15;
      word = (seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9;
      word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
      word ^= word >> 31;
    }
  }

  uint64_t next() {
    const uint64_t word = rotate(s_[0] + s_[3], 23) + s_[0];
    const uint64_t shifted = s_[1] << 17;
    s_[2] ^= s_[0];
    s_[3] ^= s_[1];
    s_[1] ^= s_[2];
    s_[0] ^= s_[3];
    s_[2] ^= shifted;
    s_[3] = rotate(s_[3], 45);
    return word;
  }

  // One multiplication and no rejection: the bias is under n / 2^64.
  uint32_t below(uint64_t n) {
    return static_cast<uint32_t>((static_cast<__uint128_t>(next()) * n) >> 64);
  }

 private:
  static uint64_t rotate(uint64_t x, int k) { return (x << k) | (x >> (64 - k)); }
  uint64_t s_[4];
};

// Walker's alias method, with one word for the column and the coin.
class Alias {
 public:
  Alias(const double *prob, uint32_t k) : cut_(k, UINT32_MAX), other_(k) {
    std::vector<double> height(prob, prob + k);
    std::vector<uint32_t> low, high;
    for (uint32_t i = 0; i < k; i++) {
      other_[i] = i;
      ((height[i] *= k) < 1 ? low : high).push_back(i);
    }
    while (!low.empty() && !high.empty()) {
      const uint32_t small = low.back(), large = high.back();
      low.pop_back();
      cut_[small] = static_cast<uint32_t>(height[small] * 4294967296.0);
      other_[small] = large;
      if ((height[large] -= 1 - height[small]) < 1) {
        high.pop_back();
        low.push_back(large);
      }
    }
  }

  uint32_t draw(uint64_t word, uint64_t k) const {
    const uint32_t column = ((word >> 32) * k) >> 32;
    const uint32_t keep = -uint32_t{static_cast<uint32_t>(word) < cut_[column]};
    return (column & keep) | (other_[column] & ~keep);
  }

 private:
  std::vector<uint32_t> cut_, other_;
};

// The rules that need a loop of their own. The others only change the table.
// Under kAgain and kStreak the last face spins again, and under kStreak the third
// in a turn sends the player to the start.
// Under kLoseAt and kAgainAt the marked squares are special. Under kByPlayer and
// kBySquare a spin uses only the first few faces, as many as `sizes` says.
// Under kShield a player ignores as many chutes as `sizes` says, and under kCoin a ladder
// holds half of the time.
enum Rule {
  kPlain, kAgain, kStreak, kBump, kWeighted, kShield, kCoin, kLoseAt, kAgainAt, kByPlayer, kBySquare
};

// Squares are stored times the number of faces, so a move is one add and one load.
struct Board {
  uint32_t faces, goal;
  std::vector<uint32_t> next;
  std::vector<uint8_t> chute, ladder, near, stuck, moves_on;
  bool has_traps = false;

  // `enter` is the only face that leaves square 0, or 0 if any does.
  Board(const int *leads_to, uint32_t last, const int *face, uint32_t k, int enter)
      : faces(k), goal(last * k), next(goal), chute(goal), ladder(goal), near(goal + 1),
        stuck(goal + 1, 1), moves_on(goal) {
    for (uint32_t from = 0, i = 0; from < last; from++) {
      for (uint32_t spin = 0; spin < k; spin++, i++) {
        const uint32_t landed = from + face[spin];
        const bool waits = from == 0 && enter != 0 && face[spin] != enter;
        const bool moves = landed <= last && landed != from && !waits;
        const uint32_t to = moves ? leads_to[landed - 1] : from;
        next[i] = to * k;
        chute[i] = moves && to < landed;
        ladder[i] = moves && to > landed;
        moves_on[i] = moves;
        // The fewest faces with which one spin could win, or 0.
        if (to == last && !near[from * k]) near[from * k] = std::min(spin + 1, 255u);
      }
    }
    stuck[goal] = 0;
    for (bool changed = true; changed;) {
      changed = false;
      for (uint32_t at = goal; at > 0;) {
        at -= k;
        for (uint32_t spin = 0; spin < k && stuck[at]; spin++) {
          changed |= !(stuck[at] = stuck[next[at + spin]]);
        }
      }
    }
    // Nobody stands on the start of a jump.
    for (uint32_t from = 1; from < last; from++) {
      has_traps |= stuck[from * k] && leads_to[from - 1] == static_cast<int>(from);
    }
  }
};

struct Run {
  const Board &board;
  int64_t n_games;
  const int *starts;
  const Alias &alias;
  // By player or by square: the faces in use, or whether the square is special.
  const int *sizes;
};

constexpr uint32_t kAtTurn = 6;

// `column`: winner, total_turns, close, game, player, turns, chutes, ladders, position.
template <int N, bool Keep, bool Traps, Rule R = kPlain>
SEXP simulate(const Run &run, int **column = nullptr) {
  const Board &board = run.board;
  const int64_t n_games = run.n_games;
  Xoshiro256pp rng(1);
  std::vector<uint64_t> lengths(1024), squares(board.goal + 1);
  uint64_t wins[N] = {}, n_close = 0;
  const uint32_t *next = board.next.data();
  const uint8_t *chute = board.chute.data(), *ladder = board.ladder.data();
  const uint32_t faces = board.faces, goal = board.goal;
  uint32_t home[N];
  for (int p = 0; p < N; p++) home[p] = run.starts[p] * faces;
  // By move, whether it sets off a special square. By state, the faces in use.
  std::vector<uint8_t> table(R >= kLoseAt && R != kByPlayer ? goal + 1 : 0);
  for (uint32_t i = 0; i + 1 < table.size(); i++) {
    table[i] = R == kBySquare ? run.sizes[i / faces] : board.moves_on[i] && run.sizes[next[i] / faces];
  }
  const uint8_t *marked = table.data();
  uint32_t own[N];
  for (int p = 0; p < N; p++) own[p] = R == kByPlayer ? run.sizes[p] : faces;

  for (int64_t game = 0; game < n_games; game++) {
    uint32_t at[N] = {}, chutes[N] = {}, ladders[N] = {}, round = 0;
    for (int p = 0; p < N; p++) at[p] = home[p];
    bool owes[N] = {};
    uint32_t shields[N] = {};
    for (int p = 0; R == kShield && p < N; p++) shields[p] = run.sizes[p];
    int winner = -1;
    while (winner < 0) {
      if (Traps) {
        bool all_stuck = true;
        for (int p = 0; p < N; p++) all_stuck &= board.stuck[at[p]];
        if (all_stuck) break;
      }
      round++;
#pragma GCC unroll 10
      for (int p = 0; p < N; p++) {
        const uint32_t size = R == kBySquare ? marked[at[p]] : R == kByPlayer ? own[p] : faces;
        uint32_t spin = R == kWeighted ? run.alias.draw(rng.next(), faces)
                                       : rng.below(R == kCoin ? 2 * size : size);
        const uint32_t tails = R == kCoin ? spin & 1 : 0;
        spin >>= R == kCoin;
        uint32_t move = at[p] + spin;
        if (R == kLoseAt) {
          // With no branch, since a missed turn cannot be predicted.
          const uint32_t stay = -uint32_t{owes[p]};
          at[p] = (at[p] & stay) | (next[move] & ~stay);
          owes[p] = marked[move] & !owes[p];
        } else if (R == kShield || R == kCoin) {
          const uint32_t stays = R == kCoin ? tails & ladder[move] : chute[move] & (shields[p] > 0);
          shields[p] -= stays;
          at[p] = (next[move] & (stays - 1)) | ((at[p] + (spin + 1) * faces) & -stays);
        } else {
          at[p] = next[move];
        }
        while (R == kAgainAt && marked[move]) {
          move = at[p] + rng.below(faces);
          at[p] = next[move];
        }
        if (R == kAgain || R == kStreak) {
          for (int spins = 2; spin == faces - 1 && at[p] != goal; spins++) {
            spin = rng.below(faces);
            if (R == kStreak && spins == 3 && spin == faces - 1) {
              at[p] = home[p];
              break;
            }
            at[p] = next[at[p] + spin];
          }
        }
        if (Keep) {
          chutes[p] += board.chute[move];
          ladders[p] += board.ladder[move];
        }
        if (round == kAtTurn) squares[at[p]]++;
        if (at[p] == goal) {
          winner = p;
          break;
        }
        for (int q = 0; R == kBump && q < N; q++) {
          if (q != p && at[q] == at[p]) at[q] = home[q];
        }
      }
    }
    if (Traps && winner < 0) continue;
    const uint64_t length = uint64_t{round - 1} * N + winner + 1;
    bool close = false;
    for (int p = 0; p < N; p++) {
      const uint32_t needs = board.near[at[p]];
      const bool has_face = R < kByPlayer || needs <= (R == kBySquare ? marked[at[p]] : own[p]);
      close |= needs != 0 && has_face && !owes[p];
    }
    if (length >= lengths.size()) lengths.resize(2 * length);
    lengths[length]++;
    wins[winner]++;
    n_close += close;
    if (Keep) {
      column[0][game] = winner + 1;
      column[1][game] = length;
      column[2][game] = close;
      for (int p = 0; p < N; p++) {
        const int64_t row = game * N + p;
        column[3][row] = game + 1;
        column[4][row] = p + 1;
        column[5][row] = round - (p > winner);
        column[6][row] = chutes[p];
        column[7][row] = ladders[p];
        column[8][row] = at[p] / faces;
      }
    }
  }

  // Means of every count, which R compares with the exact answers.
  double finished = 0, turns = 0, square_sum = 0, on_squares = 0;
  for (size_t i = 0; i < lengths.size(); i++) {
    finished += lengths[i];
    turns += double(i) * lengths[i];
  }
  for (size_t i = 0; i < squares.size(); i += faces) {
    square_sum += double(i / faces) * squares[i];
    on_squares += squares[i];
  }
  SEXP means = Rf_allocVector(REALSXP, 4);
  REAL(means)[0] = turns / finished;
  REAL(means)[1] = double(wins[0]) / finished;
  REAL(means)[2] = double(n_close) / finished;
  REAL(means)[3] = square_sum / on_squares;
  return means;
}

template <int N>
SEXP play(const Run &run, Rule rule, bool keep) {
  if (run.board.has_traps) {
    return keep || rule != kPlain ? R_NilValue : simulate<N, false, true>(run);
  }
  if (keep) {
    if (rule != kPlain) return R_NilValue;
    int *column[9];
    for (int i = 0; i < 9; i++) {
      column[i] = INTEGER(PROTECT(Rf_allocVector(INTSXP, run.n_games * (i < 3 ? 1 : N))));
    }
    SEXP means = simulate<N, true, false>(run, column);
    UNPROTECT(9);
    return means;
  }
  switch (rule) {
    case kAgain: return simulate<N, false, false, kAgain>(run);
    case kStreak: return simulate<N, false, false, kStreak>(run);
    case kBump: return simulate<N, false, false, kBump>(run);
    case kWeighted: return simulate<N, false, false, kWeighted>(run);
    case kShield: return simulate<N, false, false, kShield>(run);
    case kCoin: return simulate<N, false, false, kCoin>(run);
    case kLoseAt: return simulate<N, false, false, kLoseAt>(run);
    case kAgainAt: return simulate<N, false, false, kAgainAt>(run);
    case kByPlayer: return simulate<N, false, false, kByPlayer>(run);
    case kBySquare: return simulate<N, false, false, kBySquare>(run);
    default: return simulate<N, false, false>(run);
  }
}

}  // namespace

extern "C" SEXP baseline(SEXP n_games, SEXP starts, SEXP faces, SEXP prob, SEXP leads_to,
                         SEXP enter, SEXP rule_number, SEXP sizes, SEXP keep_games) {
  const Board board(INTEGER(leads_to), Rf_length(leads_to), INTEGER(faces), Rf_length(faces),
                    Rf_asInteger(enter));
  const Alias alias(REAL(prob), Rf_length(prob));
  const Run run = {board, static_cast<int64_t>(Rf_asReal(n_games)), INTEGER(starts), alias,
                   INTEGER(sizes)};
  const auto rule = static_cast<Rule>(Rf_asInteger(rule_number));
  const bool keep = Rf_asLogical(keep_games);
  switch (Rf_length(starts)) {
    case 1: return play<1>(run, rule, keep);
    case 2: return play<2>(run, rule, keep);
    case 3: return play<3>(run, rule, keep);
    case 4: return play<4>(run, rule, keep);
    case 10: return play<10>(run, rule, keep);
    default: return R_NilValue;
  }
}
