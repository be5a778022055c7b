from shop.io.tables import load, only_tests_call_it


def test_rows():
    assert only_tests_call_it(load("orders").limit(1)) is not None
    assert load("orders").collect()  # expect: unbounded-collect info
