"""Common names in Czech and Slovak classes. They need only outvote the rest of a list."""

GIVEN = """
Adéla Adélka Adina Adriana Agáta Agnes Alena Alexandra Alica Alice Alina Alžběta Amálie Amália
Amálka Amélie Amélia Anastázie Anastasia Anastasiia Anastasija Andrea Aneta Anežka Angelina Anička
Anita Anna Antonie Ariana Barbara Barbora Barborka Bára Baruška Beáta Berenika Berta Bětka Bianka
Blanka Božena Cecílie Dagmar Dana Daniela Daria Darina Darja Daryna Denisa Diana Dominika Dorota
Dorotka Edita Ela Elen Elena Eleonora Eliška Elizabeth Ella Ellen Ema Emílie Emília Emily Emma
Erika Ester Eva Evelína Evička Františka Gabriela Hana Hanička Hanka Hanna Hedvika Helena Ida Ilona
Inna Irena Iryna Isabela Isabella Iva Ivana Ivanna Iveta Izabela Jana Jarmila Jasmína Jaroslava
Jessica Jindřiška Jiřina Jitka Johana Johanka Jolana Josefína Judita Julie Júlia Julinka Julija
Justýna Kačka Kája Kamila Karin Karla Karolína Katarína Kateřina Kateryna Katka Khrystyna Kira
Klára Klárka Klaudie Klaudia Kristína Kristýna Lada Lara Laura Lea Lena Lenka Leona Leontýna
Liliana Lily Linda Lívia Lucie Lucia Lucinka Lucka Ludmila Magda Magdaléna Maja Marcela Margaréta
Mária Mariana Marianna Marie Mariia Marija Marika Markéta Marta Martina Maruška Mary Maryna Matylda
Maya Melánie Melánia Melisa Mia Michaela Milada Milana Milena Miriam Miroslava Míša Monika Naďa
Natálie Natália Natálka Nataliia Nela Nelly Nelinka Nikol Nikola Nina Noemi Nora Oksana Olena Olga
Olha Olívie Olívia Patricie Patrícia Pavla Pavlína Petra Polina Radka Rebeka Renata Romana Rozálie
Rozárka Růžena Sabina Sandra Sára Sarah Silvie Silvia Simona Sofie Sofia Sofiia Sofija Solomiia
Soňa Sophia Sophie Stela Stella Šárka Šarlota Štěpánka Tamara Taťána Tatiana Tea Terezie Terézia
Tereza Terezka Terka Tetiana Timea Uliana Valentýna Valentína Valerie Valéria Vanda Vanesa Vanessa
Varvara Vendula Věra Verča Veronika Verunka Victoria Viera Viktorie Viktória Viktoriia Viola Vivien
Yana Yeva Yuliia Zara Zdeňka Zdislava Zita Zlata Zoe Zoja Zora Zuzana Zuzka Žaneta Žofie

Adrian Alan Aleš Alex Alexandr Alexander Alois Andrej Andrii Andrij Antonín Arsen Artem Artur
Bedřich Bohdan Bohumil Bohuslav Boris Branislav Bruno Ctibor Cyril Čeněk Dalibor Damián Danylo
Davyd Denis Denys Dmytro Dominik Dušan Eduard Emil Erik Evžen Felix František George Honza Honzík
Hubert Hugo Igor Ihor Illia Ivan Ivo Izák Jack Jakub James Jan Jaromír Jaroslav Jindřich Jirka Jiří
John Josef Jozef Juraj Kevin Kristián Kyrylo Ladislav Leo Leon Leoš Liam Libor Lubomír Luboš Luděk
Lukáš Maksym Marián Mario Maroš Matěj Matvii Matyáš Max Maxim Maxmilián Maximilián Michael Mikuláš
Milan Miloslav Miloš Miroslav Mykhailo Mykola Mykyta Natan Nazar Nicolas Nikita Nikolas Noah
Norbert Oldřich Oleh Oleksandr Oleksii Oliver Ondra Ondřej Oskar Ostap Ota Otakar Oto Patrik Pavlo
Pavol Pepa Pepík Peter Petro Přemysl Radek Radim Radoslav Radovan Rastislav René Richard Robert
Robin Roman Rostislav Sam Samuel Sebastián Serhii Slavomír Stanislav Svatopluk Tadeáš Taras Teo
Teodor Theo Theodor Tibor Timotej Tobias Tom Tomáš Tonda Tymofii Tymur Václav Vasyl Viktor Vilém
Viliam Vincent Vladimír Vladislav Vladyslav Vlastimil Vojtěch Vojtíšek Volodymyr Vratislav William
Yaroslav Yehor Yurii Zbyněk Zdeněk

Anh Bảo Châu Dũng Đức Giang Hải Hiếu Hùng Hương Huy Khánh Khôi Lan Linh Mai Minh Nam Ngọc Nhi Phúc
Phương Quang Quỳnh Thanh Thảo Thu Thủy Trang Tuấn Việt Vy

Jakov Liubov Ljubov Yakiv Yakov Zdenko

Любов Аліна Анастасія Ангеліна Анна Вероніка Вікторія Ганна Дарина Дарія Діана Єва Злата Ірина
Катерина Марія Мілана Оксана Олена Ольга Поліна Соломія Софія Юлія Андрій Артем Богдан Владислав
Володимир Давид Данило Денис Дмитро Іван Ілля Максим Марко Матвій Микола Михайло Назар Олег
Олександр Павло Петро Роман Сергій Тарас Тимофій Юрій Ярослав
"""
# First names that are common as surnames too.
GIVEN_OR_SURNAMES = """
Adam Adámek Albert Ambrož Arnošt Bartoloměj Benedikt Benjamin Blažej Dan Daniel David Eliáš Fabián
Ferdinand Filip Florián Franta Gabriel Havel Herbert Hynek Jáchym Janek Jonáš Kamil Karel Kliment
Kryštof Kuba Kubík Lev Ludvík Marcel Marek Mark Marko Martin Matouš Matúš Michal Otto Pavel Petr
Petřík Prokop Řehoř Rudolf Šimon Štefan Štěpán Thomas Tomášek Urban Valentin Vašek Vavřinec Vincenc
Vít Vítek Vojta Zachariáš
"""
# Those that no ending gives away, or not without their accents.
SURNAMES = """
Balog Bárta Bartoš Beneš Beran Bílý Bílá Bondar Boyko Brož Brown Bureš Černý Černá Doležal Dostál
Dvořák Fiala Hájek Holub Horák Horváth Hruška Hrubý Hrubá Chalupa Janda Jelínek Johnson Jones Kolář
Kopecký Koval Kováč Kovář Král Kratochvíl Krejčí Kříž Kučera Liška Mach Malý Malá Mareš Melnyk
Miller Molnár Moravec Müller Musil Nagy Navrátil Němec Novák Novotný Novotná Pokorný Pokorná Polák
Pospíšil Procházka Růžička Sedláček Smith Soukup Svoboda Sýkora Šmíd Šťastný Šťastná Tichý Tichá
Tóth Vaněk Varga Veselý Veselá Vlček Wilson Zeman Бондар Бойко Коваль Мельник
"""
VIETNAMESE_FAMILIES = """
Bùi Đặng Đinh Đỗ Hồ Huỳnh Lê Ngô Nguyễn Phạm Phan Trần Trịnh Võ
"""
VIETNAMESE_FAMILIES_OR_GIVEN = """
Cao Đào Đoàn Dương Hoàng Lương Lưu Trương Vũ
"""
