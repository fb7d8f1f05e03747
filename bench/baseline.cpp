// The C++ baseline: the scalar loop that a careful programmer would write, with a
// move table, xoshiro256++ and the number of players known at compile time. It
// gathers the same counts as simulate_cl(). R calls it through .Call().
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

  // One multiplication and no rejection: the bias is under n / 2^64.
  uint32_t below(uint64_t n) {
    const uint64_t word = rotate(s_[0] + s_[3], 23) + s_[0];
    const uint64_t shifted = s_[1] << 17;
    s_[2] ^= s_[0];
    s_[3] ^= s_[1];
    s_[1] ^= s_[2];
    s_[0] ^= s_[3];
    s_[2] ^= shifted;
    s_[3] = rotate(s_[3], 45);
    return static_cast<uint32_t>((static_cast<__uint128_t>(word) * n) >> 64);
  }

 private:
  static uint64_t rotate(uint64_t x, int k) { return (x << k) | (x >> (64 - k)); }
  uint64_t s_[4];
};

// Squares are stored times the number of faces, so a move is one add and one load.
struct Board {
  uint32_t faces, goal;
  std::vector<uint32_t> next;
  std::vector<uint8_t> chute, ladder, near, stuck;
  bool has_traps = false;

  Board(const int *leads_to, uint32_t last, const int *face, uint32_t k)
      : faces(k), goal(last * k), next(goal), chute(goal), ladder(goal), near(goal + 1),
        stuck(goal + 1, 1) {
    for (uint32_t i = 0; i < goal; i++) {
      const uint32_t from = i / k, landed = from + face[i % k];
      const bool moves = landed <= last && landed != from;
      const uint32_t to = moves ? leads_to[landed - 1] : from;
      next[i] = to * k;
      chute[i] = moves && to < landed;
      ladder[i] = moves && to > landed;
      near[from * k] |= to == last;
    }
    stuck[goal] = 0;
    for (uint32_t pass = 0; pass < last; pass++) {
      for (uint32_t i = 0; i < goal; i++) stuck[i - i % k] &= stuck[next[i]];
    }
    for (uint32_t to : next) has_traps |= stuck[to];
  }
};

constexpr uint32_t kAtTurn = 6;

// `column`: winner, total_turns, close, game, player, turns, chutes, ladders, position.
template <int N, bool Keep, bool Traps>
SEXP simulate(const Board &board, int64_t n_games, int **column) {
  Xoshiro256pp rng(1);
  std::vector<uint64_t> lengths(1024), squares(board.goal + 1);
  uint64_t wins[N] = {}, n_close = 0;
  const uint32_t *next = board.next.data();
  const uint32_t faces = board.faces, goal = board.goal;

  for (int64_t game = 0; game < n_games; game++) {
    uint32_t at[N] = {}, chutes[N] = {}, ladders[N] = {}, round = 0;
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
        const uint32_t move = at[p] + rng.below(faces);
        at[p] = next[move];
        if (Keep) {
          chutes[p] += board.chute[move];
          ladders[p] += board.ladder[move];
        }
        if (round == kAtTurn) squares[at[p]]++;
        if (at[p] == goal) {
          winner = p;
          break;
        }
      }
    }
    if (Traps && winner < 0) continue;
    const uint64_t length = uint64_t{round - 1} * N + winner + 1;
    bool close = false;
    for (int p = 0; p < N; p++) close |= board.near[at[p]];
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
  for (size_t i = 0; i < squares.size(); i++) {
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
SEXP run(const Board &board, int64_t n_games, bool keep) {
  if (keep && board.has_traps) return R_NilValue;
  if (!keep && board.has_traps) return simulate<N, false, true>(board, n_games, nullptr);
  if (!keep) return simulate<N, false, false>(board, n_games, nullptr);
  int *column[9];
  for (int i = 0; i < 9; i++) {
    column[i] = INTEGER(PROTECT(Rf_allocVector(INTSXP, i < 3 ? n_games : n_games * N)));
  }
  SEXP means = simulate<N, true, false>(board, n_games, column);
  UNPROTECT(9);
  return means;
}

}  // namespace

extern "C" SEXP baseline(SEXP n_games, SEXP n_players, SEXP faces, SEXP leads_to, SEXP keep_games) {
  const Board board(INTEGER(leads_to), Rf_length(leads_to), INTEGER(faces), Rf_length(faces));
  const auto games = static_cast<int64_t>(Rf_asReal(n_games));
  const bool keep = Rf_asLogical(keep_games);
  switch (Rf_asInteger(n_players)) {
    case 1: return run<1>(board, games, keep);
    case 2: return run<2>(board, games, keep);
    case 3: return run<3>(board, games, keep);
    case 4: return run<4>(board, games, keep);
    case 10: return run<10>(board, games, keep);
    default: return R_NilValue;
  }
}
