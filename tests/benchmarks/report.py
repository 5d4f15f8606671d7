def report(what, measured, floor, unit, goal):
    ratio = measured / floor
    verdict = "met" if ratio <= goal else "MISSED"
    figures = f"{measured:8.1f} {unit}, floor {floor:7.1f} {unit}"
    print(f"{what:52}{figures} = {ratio:.2f}x (goal {goal}x, {verdict})", flush=True)
