"""The rules behind the house's four doors. How rainbows pair is with the other pairs."""

from harness.hunt import deal, hunt


def test_four_rainbows_go_into_the_bag_after_the_first_socks_are_drawn():
    assert "rainbow" not in deal().bag
    assert {deal("rainbow", players=4, seed=seed).bag["rainbow"] for seed in range(30)} == {4}


def test_a_lone_rainbow_can_be_stolen_and_pairs_for_whoever_takes_it():
    game = hunt("rainbow", blue="b1").give("blue", odd=("rainbow",)).awake()
    game = game.do("steal:blue:rainbow", "move:a2", "take:rainbow")
    assert game.elf("red").pairs == (("rainbow", "stripes"),)


def test_the_smelly_sock_guards_whoever_was_robbed_last():
    game = hunt("smelly", players=3, blue="b1", green="a2").give("blue", odd=("dots", "stars"))
    assert game.state.smelly is None
    game = game.awake().do("steal:blue:dots")
    assert (game.state.smelly, game.elf("blue").odd) == ("blue", ("stars",))
    assert game.awake().offers("steal") == ["green:stripes"]
    game = game.awake().do("steal:green:stripes")
    assert (game.state.smelly, game.awake().offers("steal")) == ("green", ["blue:stars"])


def test_without_the_bedroom_the_same_elf_can_be_robbed_twice():
    game = hunt(blue="b1").give("blue", odd=("dots", "stars")).awake().do("steal:blue:dots")
    assert game.awake().offers("steal") == ["blue:stars"]


def test_a_cookie_wakes_the_monster_that_has_just_fallen_asleep_once_in_a_game():
    game = hunt("cookies").to_roll().roll("violet").creep("b2", wakes=False)
    assert {"cookie", "move:c3"} <= set(game.actions)
    game = game.do("cookie")
    assert game.offers("peek") == ["b1", "a2", "c2", "b3"]
    assert "cookie" not in game.creep("b1", wakes=False).actions
    assert game.elf("blue").cookies == 1


def test_no_cookie_is_offered_unless_a_monster_has_moved_and_slept():
    game = hunt("cookies", red="b1", blue="a2")
    assert "cookie" not in game.actions
    assert "cookie" not in game.to_roll().roll("violet").actions
    assert "cookie" not in game.awake("pink").do("pass").actions


def test_the_cookie_is_for_before_the_elf_moves_and_comes_back_with_the_elf():
    game = hunt("cookies").to_roll().roll("violet").creep("b2", wakes=False).do("move:c2")
    assert "cookie" not in game.actions
    assert "cookie" in game.do("back").actions


def test_the_torch_shows_its_holder_the_tiles_next_to_the_elf_also_under_figures():
    game = hunt("torch", blue="c1").lay(c1="green:trunk", b2="blue:basket")
    assert "torch" not in game.actions
    game = game.do("move:b1", "torch")
    assert game.actions == ("done",)
    assert game.seen_by("red").peeked == {"c1": "green:trunk", "b2": "blue:basket"}
    assert game.seen_by("blue").peeked == game.do("done").seen_by("red").peeked == {}


def test_after_the_torch_there_is_no_second_look_and_no_way_back():
    assert hunt("torch").do("move:b1", "torch", "done").actions == ("search", "pass")


def test_the_torch_has_two_charges():
    game = hunt("torch")
    for _charge in range(2):
        game = game.do("move:b1", "torch", "done", "pass").awake().do("pass")
    assert "torch" not in game.do("move:b1").actions


def test_the_torch_is_not_offered_where_every_tile_around_is_face_up():
    game = hunt("torch").give("red", tokens=()).lay(c1="red:trunk", b2="red:basket")
    for cell in ("c1", "b2"):
        game = game.do(f"move:{cell}", "search").awake().do("pass")
    assert "torch" not in game.do("move:b1").actions


def test_memory_keeps_what_the_torch_showed():
    game = hunt("torch", memory=("red",)).do("move:b1", "torch", "done")
    assert list(game.seen_by("red").faint) == ["c1", "b2"]
