from itertools import permutations, product

from harness.luck import scripted


def test_every_draw_is_kept_for_the_log():
    chance = scripted(4, 1)
    assert (chance.below(6), chance.choice("ab")) == (4, "b")
    assert chance.draws == [4, 1]


def test_a_shuffle_gives_each_order_in_exactly_one_way():
    orders = [scripted(*draws).shuffled("abc") for draws in product(range(3), range(2), [0])]
    assert sorted(orders) == sorted(permutations("abc"))
