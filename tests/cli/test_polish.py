# SPDX-License-Identifier: BSD-3-Clause
"""The commands in Polish."""
import support
from support import LEAKY, MIB, flat, hp


class Polish(support.Case):
    def setUp(self):
        super().setUp()
        self.env.update(LC_ALL="C.UTF-8", LANGUAGE="pl")

    def test_summary(self):
        text = self.words("summary", self.write("shop.hp", hp(LEAKY)))
        self.assertIn("Wnioski", text)
        self.assertIn("Wzrost: remember", text)
        self.assertIn("Szczyt spisów 11.6 MiB", text)
        self.assertNotRegex(text, r"\b(the|of|and|is)\b")

    def test_plural_forms(self):
        for count, noun in [(1, "spis"), (2, "spisy"), (5, "spisów"), (12, "spisów"),
                            (21, "spisów"), (22, "spisy"), (112, "spisów")]:
            with self.subTest(count):
                self.write("shop.hp", hp({"(1)main": flat(MIB)}, censuses=count))
                self.assertIn(f" {count} {noun} od ", self.words("summary", "shop.hp"))

    def test_plural_form_of_a_size_beyond_32_bits(self):
        self.write("shop.hp", hp({"(1)main": flat(5_000_000_002)}))
        self.assertIn("5,000,000,002 bajty", self.words("summary", "shop.hp"))

    def test_explain(self):
        self.assertIn("Nieobliczone wyrażenie.", self.words("explain", "THUNK_1_0"))
        self.assertIn("Część robocza (worker) funkcji go:", self.words("explain", "$wgo"))

    def test_error(self):
        self.refused("summary", self.write("blank.hp", "\n\n"),
                     saying="błąd: blank.hp zawiera tylko puste wiersze.")

    def test_html_report_names_its_language(self):
        self.call("export", "-o", "out.html", self.write("shop.hp", hp(LEAKY)))
        self.assertIn('lang="pl"', self.read("out.html"))


support.main()
